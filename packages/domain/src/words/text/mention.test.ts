import { expect, it } from "vitest";
import { mentionOf } from "./mention";

it.each([
  ["@app do it", "@app"],
  ["Could you, @APP?", "@APP"],
  ["@app[bot] do it", "@app[bot]"],
  ["> quoted\r\n\r\n```\r\ncode\r\n```\r\n@app", "@app"],
  ["> @app do it", undefined],
  ["`@app`", undefined],
  ["```\n@app", undefined],
  ["me@app and @app-two and @app/package", undefined],
])("in %j finds %j", (text, expected) => {
  expect(mentionOf("app[bot]", text)).toBe(expected);
});

it("finds none of a person, whose colleagues mention them for other reasons", () => {
  expect(mentionOf("app", "@app do it")).toBeUndefined();
});
