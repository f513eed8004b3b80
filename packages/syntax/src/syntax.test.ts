import { expect, it } from "vitest";
import { createSyntax } from "./syntax";

const outline = (files, timeLimitMs = 100_000) =>
  createSyntax().outline(
    Object.entries(files).map(([path, text]) => ({ path, text, mutate: [[2, 2]] })),
    timeLimitMs,
    new AbortController().signal,
  );

it("blanks comments and docstrings, and no string that looks like one", async () => {
  const outlines = await outline({
    "a.tsx": 'f("// a"); /* b\n c */ g(`/* d */`); // e',
    "a.py": '"""a\nb"""\nx = "# c"  # d\nf"{g()}"',
    "a.go": 'x := "http://a" // b\n/* c\n*/ y',
    "a.sh": '#!/bin/sh\necho "# a" $# # b',
    "a.unknown": "# a",
  });
  expect(outlines.map(({ bare }) => bare)).toEqual([
    'f("// a"); \n g(`/* d */`); ',
    '\n\nx = "# c"  \nf"{g()}"',
    'x := "http://a" \n\n y',
    '#!/bin/sh\necho "# a" $# ',
    "# a",
  ]);
});

it.each([
  ["a.js", "f('😀\u2028');\nreturn a < b;\ng();", ["return undefined;", "return a <= b;"]],
  ["a.ts", "f();\nif (a) {\n}", ["if ((false as boolean)) {", "if ((true as boolean)) {"]],
  ["a.py", "f('😀')\nx = a not in b\ng()", ["x = None", "x = a in b"]],
])("mutates only the lines that are asked for, in %s", async (path, text, expected) => {
  const [{ mutants }] = await outline({ [path]: text });
  const mutated = mutants.map(
    ({ start, end, replacement }) => text.slice(0, start) + replacement + text.slice(end),
  );
  expect(mutated.map((source) => source.split("\n")[1])).toEqual(expected);
});

it("gives up on a file that ends the parser, and goes on with the next", async () => {
  const [first, second] = await outline({ "a.js": null, "b.js": "b" });
  expect([first, second.bare]).toEqual([null, "b"]);
});

it("gives up when the time is over", async () => {
  expect(await outline({ "a.js": "f();\n".repeat(1_000_000) }, 0)).toEqual([null]);
});
