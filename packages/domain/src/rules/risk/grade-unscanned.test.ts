import { expect, it } from "vitest";
import { CAPABILITIES } from "../../../test/story";
import { DEFAULT_POLICY } from "../policy/parse";
import { gradeDiff } from "./grade";

it("grades a change as Critical if the scan for secrets did not finish, and names the files", () => {
  const diff = { files: [], secrets: [], conflictMarkers: [], unscanned: ["huge.txt", "b.js"] };
  expect(gradeDiff(diff, DEFAULT_POLICY, CAPABILITIES)).toMatchObject([
    { code: "unscanned", risk: "critical", message: expect.stringContaining("huge.txt, b.js") },
  ]);
});
