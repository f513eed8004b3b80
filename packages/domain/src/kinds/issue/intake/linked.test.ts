import { expect, it } from "vitest";
import { person } from "../../../../test/story";
import { linkedText } from "./linked";

const [BEFORE, ACCEPTED, AFTER] = [1, 2, 3].map((day) => `2026-03-0${day}T12:00:00Z`);
const visitor = person("visitor", { canWrite: false });
const read = (fields, editHistory = true, pinned = null) =>
  linkedText(
    {
      ...{ number: 4, title: "Title", body: "Body", author: visitor, state: "open", isPull: false },
      ...{ createdAt: BEFORE, updatedAt: BEFORE, byViewer: false, versionsTruncated: false },
      ...{ comments: [], earlierComments: 0, timeline: [], versions: [], ...fields },
    },
    ACCEPTED,
    { editHistory },
    pinned,
  );

it("withholds what a stranger opened afterwards, and not what a maintainer did", () => {
  expect(read({ createdAt: AFTER })).toEqual({ withheld: expect.stringContaining("after this work") });
  expect(read({ createdAt: AFTER, author: person("maintainer") }).text).toContain("(a maintainer's words)");
});

it("with no edit history, gives a stranger's body only if nothing has changed since", () => {
  expect(read({}, false).text).toContain("Body");
  expect(read({ updatedAt: AFTER }, false).text).not.toContain("Body");
  expect(read({ updatedAt: AFTER }, false).text).toContain("is left out");
  expect(read({ updatedAt: AFTER }, false).text).not.toContain("Title");
});

it("with no edit history, gives the pinned text of an issue that has changed, such as a phase's parent", () => {
  const { text } = read({ updatedAt: AFTER }, false, { title: "Accepted", body: "As it was" });
  expect(text).toContain("Accepted\n\nAs it was");
  expect(text).not.toMatch(/Title|Body|left out/);
});

it("does not take a pull request that a maintainer's token opened for that maintainer's words", () => {
  const author = person("maintainer", { isViewer: true });
  expect(read({ author, isPull: true, byViewer: true }).text).toMatch(/^Pull request #4.*\(untrusted\)/);
});

it("says how many comments were not read", () => {
  expect(read({ earlierComments: 3 }).text).toContain("its oldest 3 comments");
});
