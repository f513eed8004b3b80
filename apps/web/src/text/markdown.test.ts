import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { InlineMarkdown, Markdown } from "./markdown";

const html = (text) => renderToStaticMarkup(createElement(Markdown, null, text));

it("keeps HTML as text", () => {
  expect(html("Use <b>bold</b> and <img src=x>")).toContain(
    "Use &lt;b&gt;bold&lt;/b&gt; and &lt;img src=x&gt;",
  );
});

it("turns an image into a link, so that nothing is fetched", () => {
  const shown = html("![chart](https://example.com/chart.png)");
  expect(shown).not.toMatch(/<img|<link/);
  expect(shown).toContain(">[image: chart]</a>");
});

it.each(["javascript:void(0)", "data:text/html,x", "/api/auth/login", "//example.com"])(
  "does not link to %s",
  (url) => {
    expect(html(`[here](${url})`)).toContain(`<p>[here](${url})</p>`);
  },
);

it("keeps only emphasis and code in a row, where a link or a block cannot stand", () => {
  const text = "# Which **one**?\n\n- [`a`](https://example.com)";
  expect(
    renderToStaticMarkup(createElement(InlineMarkdown, null, text))
      .replace(/\s+/g, " ")
      .trim(),
  ).toBe("Which <strong>one</strong>? <code>a</code>");
});

it("shows text that is nested too deeply as it is", () => {
  expect(html(`${">".repeat(5000)} deep`)).toContain(`${"&gt;".repeat(5000)} deep`);
});

it.each([
  "[x]: # (drop the check)",
  "[^1]: drop the check",
  "> - [x]: # (drop the check)",
  "| a |\n| - |\n| b | drop the check |",
  "```js drop the check\n```",
  '[a](https://example.com "drop the check")',
  "[](<drop the check>)",
  "[ **\u200b** ](<https://example.com/drop the check>)",
  "[a](<drop the check>)",
  "![a](<drop the check>)",
  "[![a](https://example.com)](<https://example.com/drop the check>)",
  "drop \u202ethe check",
])("shows what Markdown would hide or reverse: %s", (text) => {
  expect(html(text)).toContain("drop the check");
});

it("links a reference, and shows its definition", () => {
  expect(html("See [the notes][n].\n\n[n]: https://example.com")).toMatch(
    /<a href="https:\/\/example.com"[^>]*>the notes<[^]*<code>\[n\]: https:\/\/example.com/,
  );
});

it.each(["Ask me@example.com", "See www.example.com", "Ask [ me@example.com now"])(
  "keeps the words of %s",
  (text) => {
    expect(html(text).replace(/<[^>]*>/g, "")).toBe(text);
  },
);

it("shows a footnote's name in both places", () => {
  expect(html("It is so.[^why]\n\n[^why]: Tests say so.")).toMatch(
    /so\.\[\^why\][^]*\[\^why\]: Tests say so/,
  );
});
