import { describe, expect, it } from "vitest";
import { intendedBody } from "./restore";

const apply = (body) => (body.includes("ROW") ? body : `${body}\n\nROW`);

/** Each version is by a person, unless it starts with `us:`. */
function intended(texts, isLoginShared = false) {
  const versions = texts.map((text) => ({
    at: "2030-01-07T09:00:00Z",
    body: text.replace(/^us:/, ""),
    editor: {
      login: "maintainer",
      canWrite: true,
      isBot: false,
      isViewer: isLoginShared || text.startsWith("us:"),
    },
  }));
  return intendedBody({ body: versions.at(-1).body, versions }, apply);
}

describe.each([false, true])("the intended body, where sharing a login is %s", (isShared) => {
  it.each([
    ["has our edit", ["a"], "a\n\nROW"],
    ["is left alone after a clean write", ["a", "us:a\n\nROW"], "a\n\nROW"],
    ["keeps a later edit", ["a", "us:a\n\nROW", "b\n\nROW"], "b\n\nROW"],
    ["restores an overwritten edit", ["a", "b", "us:a\n\nROW"], "b\n\nROW"],
    ["is left alone once restored", ["a", "b", "us:a\n\nROW", "us:b\n\nROW"], "b\n\nROW"],
    [
      "lets a person take a restored line out",
      ["a", "x\na", "us:a\n\nROW", "us:x\na\n\nROW", "y\na\n\nROW"],
      "y\na\n\nROW",
    ],
    [
      "joins an overwritten edit with one made on top of ours",
      ["a\nb", "A\nb", "us:a\nb\n\nROW", "a\nB\n\nROW"],
      "A\nB\n\nROW",
    ],
    [
      "restores what the restoring overwrote",
      ["a\nb", "A\nb", "us:a\nb\n\nROW", "a\nB\n\nROW", "us:A\nb\n\nROW"],
      "A\nB\n\nROW",
    ],
    [
      "does not double a line that someone else has put back",
      ["a", "x\na", "us:a\n\nROW", "a\nx\n\nROW"],
      "a\nx\n\nROW",
    ],
    ["takes the newer of two edits to one line", ["a", "b", "us:a\n\nROW", "c\n\nROW"], "c\n\nROW"],
  ])("%s", (_, texts, expected) => {
    expect(intended(texts, isShared)).toBe(expected);
  });
});
