import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { Told } from "./told";

const shown = (text) =>
  renderToStaticMarkup(createElement(Told, null, text)).replace(/ class="[^"]*"|<\/?span[^>]*>/g, "");

it("marks up code, and leaves a path and HTML as text", () => {
  expect(shown("`npm test` failed in __init__.py <b>\n```\n1 `of` 2\n```")).toBe(
    "<code>npm test</code> failed in __init__.py &lt;b&gt;\n<code>1 `of` 2</code>",
  );
});

it("shows no marker of a CI log", () => {
  expect(shown("tests: ##[group]Run it\nno\n##[endgroup]\n##[error]Exit 1")).toBe(
    "tests: Run it\nno\nerror: Exit 1",
  );
});
