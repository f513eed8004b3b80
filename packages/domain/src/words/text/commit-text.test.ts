import { expect, it } from "vitest";
import { inertInCommit, wrap } from "./commit-text";

it.each([
  ["**Fixes** #5, __closes:__ #6", "**Fixes** issue #5, __closes:__ issue #6"],
  ["Fixes #1, closed: GH-2", "Fixes issue #1, closed: issue GH-2"],
  ["`resolves shop/cart#3`", "`resolves issue shop/cart#3`"],
  ["fi\u200Bxes\n#7", "fixes issue #7"],
  ["[skip ci]\n\nskip-checks: true", "[-skip ci]\n\nskip--checks: true"],
  ["Ask @maintainer about `@pytest.mark`.", "Ask `@maintainer` about `@pytest.mark`."],
  ["Fix <T> & [the parser], see #12 or a@example.com", "Fix <T> & [the parser], see #12 or a@example.com"],
])("%j reads %j in a commit", (text, expected) => {
  expect(inertInCommit(text)).toBe(expected);
  expect(inertInCommit(expected)).toBe(expected);
});

it("wraps prose and list items, and leaves code and long words whole", () => {
  const [words, url] = ["word ".repeat(16).trim(), `https://example.com/${"a".repeat(70)}`];
  const start = "word ".repeat(14).trim();
  expect(wrap(`${words}\n- ${words}\n${url}\n\`\`\`\n${words}\n\`\`\`\n    ${words}`)).toBe(
    `${start}\nword word\n- ${start}\n  word word\n${url}\n\`\`\`\n${words}\n\`\`\`\n    ${words}`,
  );
});
