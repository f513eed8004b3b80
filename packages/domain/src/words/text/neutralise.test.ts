import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { describe, expect, it } from "vitest";
import { clip, fence, neutralise, neutraliseFor, neutraliseLine, withoutBreaks } from "./neutralise";

const shown = (text) => neutralise(text).replaceAll("\u200B", "·");
const typesIn = (node) => [node.type, ...(node.children ?? []).flatMap(typesIn)];
const proseIn = (node) => (node.type === "text" ? [node.value] : (node.children ?? []).flatMap(proseIn));
const GFM = { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] };
const markup = fc
  .array(
    fc.constantFrom(
      ..."<>![]()`~@/&#;\\\n\r\0 a1-",
      "```",
      "<!--",
      "<b>",
      "fixes",
      "> ",
      "    ",
      "`",
      "`",
      "@a",
      "|",
      "\n-|-\n",
      "](",
      "]: ",
      "www.a",
      "\t",
    ),
    {
      maxLength: 30,
      size: "max",
    },
  )
  .map((parts) => parts.join(""));

describe("neutralise", () => {
  it.each([
    ["Fixes #1, closed: GH-2", "F·ixes #1, c·losed: GH-2"],
    ["RESOLVE\nshop/cart#3", "R·ESOLVE\nshop/cart#3"],
    ["fix https://github.com/shop/cart/issues/4", "f·ix https://github.com/shop/cart/issues/4"],
    [
      "_closes_ \\#5 and fixed [this one](/shop/cart/pull/6)",
      "_c·loses_ \\#5 and f·ixed [this one](/shop/cart/pull/6)",
    ],
    ["fi\0xes #7", "f·ixes #7"],
    ["@maintainer and _@shop/team_", "@·maintainer and _@·shop/team_"],
    ["&#64;maintainer", "&·#64;maintainer"],
    ["/lfg\r\n  /stop", "·/lfg\n  ·/stop"],
    ["<!-- marker --><img src=x>", "<·!-- marker --><·img src=x>"],
    ["![x](https://example.com/x.png)", "!·[x](https://example.com/x.png)"],
    ["[skip ci] [CI Skip] [no ci]", "[·skip ci] [·CI Skip] [·no ci]"],
    ["[skip actions] [actions skip]", "[·skip actions] [·actions skip]"],
    ["Done.\n\n\nskip-checks: true", "Done.\n\n\nskip-·checks: true"],
    ["````js\ncode\n```", "````js\ncode\n```\n````"],
  ])("defuses %j", (text, expected) => {
    expect(shown(text)).toBe(expected);
  });

  it("leaves ordinary text alone", () => {
    const text = "Fix the prefix in a/b.ts if x < 3 && y; see #12 or mail a@example.com.\n\n```\ncode\n```";
    expect(neutralise(text)).toBe(text);
  });

  it.each([
    "Use `@pytest.mark`, ``a `<b>` c`` and `&amp;`.",
    "See [the docs](https://example.com/a) on `<div>`, or https://example.com/b on `@scope/name`.",
    "```py\n@pytest.mark.slow\n/usr/bin/env <x> # fixes #12 [skip ci]\n```",
    "1. Run:\n\n   ~~~sh\n   npm i @scope/name\n   ~~~",
    "| Was | Is |\n| - | - |\n| `Array<T>` | `@T` |",
  ])("leaves the code in %j as it is", (text) => {
    expect(neutralise(text)).toBe(text);
  });

  it.each([
    ["beside it", "`@a` @b", "`@a` @·b"],
    ["after an escaped backtick", "\\`@a`", "\\`@·a`"],
    ["across a table's cells", "a | b\n-|-\n`c | @d`", "a | b\n-|-\n`c | @·d`"],
    ["after a backtick in a link", "[a](`) @b `", "[a](`) @·b `"],
    ["that is one of our markers", "`<!-- checkweigh:begin -->`", "`<·!-- checkweigh:begin -->`"],
  ])("defuses what only looks like code: text %s", (_, text, expected) => {
    expect(shown(text)).toBe(expected);
  });

  it("keeps code from closing an issue or skipping CI where the text becomes a commit message", () => {
    const safe = neutralise("`@a fixes #1 [skip ci]`", { becomesCommit: true });
    expect(safe.replaceAll("\u200B", "·")).toBe("`@a f·ixes #1 [·skip ci]`");
  });

  it("yields no HTML or image, and swallows nothing that follows", () => {
    const property = fc.property(markup, (text) => {
      const safe = neutralise(text);
      const tree = fromMarkdown(`${safe}\n\n# Ours`, GFM);
      expect(typesIn(tree).filter((type) => /html|image/.test(type))).toEqual([]);
      expect(tree.children.at(-1).type).toBe("heading");
      expect(safe).not.toContain("\0");
      for (const prose of proseIn(tree)) expect(prose).not.toMatch(/\bfixes\W*#\d|(?<!\w)@\w|\n\s*\/[a-z]/);
      expect(neutralise(safe)).toBe(safe);
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });

  it("makes one readable line", () => {
    expect(withoutBreaks(neutraliseLine(" a\r\n\t@b "))).toBe("a @b");
  });
});

it("fence holds any text in one code block", () => {
  const property = fc.property(markup, (text) => {
    expect(fromMarkdown(`${fence(text)}\n# Ours`).children.map(({ type }) => type)).toEqual([
      "code",
      "heading",
    ]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

it.each([
  ["short", 5, "short"],
  ["longer", 5, "long…"],
  ["a😀b", 3, "a…"],
  ["ab👩‍👩‍👧 c", 7, "ab…"],
  ["abc", 0, ""],
])("clip(%j, %i) is %j", (text, max, expected) => {
  expect(clip(text, max)).toBe(expected);
});

describe("neutraliseFor", () => {
  const syntax = { keywords: ["closes", "Implements", "schließt", "c++"], references: ["#", "!", "/pulls/"] };

  it.each([
    ["IMPLEMENTS: #1, schließt shop/cart#2", "I·MPLEMENTS: #1, s·chließt shop/cart#2"],
    ["implements !3 and c++ #4", "i·mplements !3 and c·++ #4"],
    [
      "closes \\!5, fixes https://forge.example/a/b/pulls/6",
      "c·loses \\!5, f·ixes https://forge.example/a/b/pulls/6",
    ],
    ["Closes #1.\n\nIt implements a cart! See !2.", "Closes #1.\n\nIt implements a cart! See !2."],
  ])("shows %j as %j", (text, expected) => {
    const safe = neutraliseFor(syntax, text);
    expect(safe.replaceAll("\u200B", "·")).toBe(expected);
    expect(neutraliseFor(syntax, safe)).toBe(safe);
  });

  it("changes nothing for a forge that has only the common syntax", () => {
    const common = { keywords: ["Closes", "fixes"], references: ["#", "GH-", "/issues/"] };
    expect(neutraliseFor(common, "Closes #1, fixes GH-2, implements !3")).toBe(
      "Closes #1, fixes GH-2, implements !3",
    );
  });
});
