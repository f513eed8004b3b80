import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { BodyTooComplex } from "../../words/text/complexity";
import { authorText, parseBody, readTodos } from "./parse";

const BODY = `## Description

Totals are off.

## Todo

- [x] Find it
- [ ] Fix it
  - [ ] Round once
- [ ] [Manual] Tell the shop

## Questions

- [x] Which currency? \`id:currency\`
- [ ] Round up?

## Iteration History

| Time | # | Phase | Action | SHA | Run |
|---|---|---|---|---|---|
| - | 1 | iterate | Pushed a \\| b | 1a2b3c4 | - |
| - | - | - | Started | - | - |
`;

describe("parseBody", () => {
  it("reads sections, todos, questions and history", () => {
    expect(parseBody(BODY)).toMatchObject({
      hasDescription: true,
      hasApproach: false,
      todoStats: { total: 4, completed: 1, uncheckedNonManual: 2 },
      questionStats: { total: 2, answered: 1 },
      historyEntries: [
        { iteration: 1, phase: "iterate", action: "Pushed a | b" },
        { iteration: 0, phase: "", action: "Started" },
      ],
    });
  });

  it("reads a null body as an empty one", () => {
    expect(parseBody(null)).toEqual(parseBody(""));
    expect(parseBody(null)).toMatchObject({ hasTodos: false, todoStats: { total: 0 }, historyEntries: [] });
  });

  it.each([
    ["CRLF", BODY.replaceAll("\n", "\r\n")],
    ["CR", BODY.replaceAll("\n", "\r")],
    ["a BOM", `\uFEFF${BODY}`],
    ["capitals", BODY.replace(/^## .*/gm, (heading) => heading.toUpperCase()).replaceAll("[x]", "[X]")],
    ["other heading levels", BODY.replace("## Description", "# Description").replace("## Todo", "#### Todo")],
    ["underlined headings", BODY.replace(/^## (.*)/gm, "$1\n---")],
    ["decorated headings", BODY.replace(/^## (.*)/gm, "## 1. ✅ **$1:** ##")],
    ["aliases", BODY.replace("Todo", "To-dos").replace("Time | #", "Date | Iteration")],
    ["other bullets", BODY.replace(/^( *)- /gm, "$1* ")],
    ["a rule below the table", `${BODY}---\n`],
    ["prose below the table", `${BODY}Thanks\n`],
  ])("reads %s like a clean body", (_, variant) => {
    expect(parseBody(variant)).toEqual(parseBody(BODY));
  });

  it.each([
    ["a fence", "```\n- [ ] no\n```"],
    ["indented code", "    - [ ] no"],
    ["a comment", "<!--\n\n- [ ] no\n\n-->"],
    ["another section", "## Tasks\n- [ ] no"],
    ["a link", "- [x](https://example.com)"],
    ["an empty item", "- [ ]"],
  ])("finds no todo in %s", (_, text) => {
    expect(readTodos(`## Todo\n\n${text}`)).toEqual([]);
  });

  it("counts todos under subheadings, and in quotes and numbered lists", () => {
    const body =
      "## Todo\n### Code\n1. [ ] a\n   wrapped\n### Testing\n> - [x] b *(MANUAL)*\n## Other\n- [ ] c";
    expect(readTodos(body)).toEqual([
      { text: "a wrapped", checked: false, manual: false },
      { text: "b *(MANUAL)*", checked: true, manual: true },
    ]);
  });

  it.each([">", "- ", "a\n=\n", "> a\n\n", "\n"])("refuses a full body of %j", (unit) => {
    expect(() => parseBody(`${unit.repeat(65_000 / unit.length)}a`)).toThrow(BodyTooComplex);
  });

  it.each(["[", "*a_", "|a", "- [ ] Round each line of the basket\n"])("reads a full body of %j", (unit) => {
    expect(parseBody(`## Todo\n- [x] a\n${unit.repeat(65_000 / unit.length)}`).todoStats.completed).toBe(1);
  });

  it("agrees with the todo counts of real bodies", ({ skip }) => {
    const file = new URL("../../../../../shared/data/issue-bodies.jsonl", import.meta.url);
    if (!existsSync(file)) skip("../shared/data/issue-bodies.jsonl is absent");
    const samples = readFileSync(file, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(samples.length).toBeGreaterThan(0);
    for (const { id, body, todos } of samples)
      expect(parseBody(body).todoStats, id).toMatchObject(todos ?? {});
  });
});

describe("authorText", () => {
  it("keeps what a person wrote among our history and notes", () => {
    const body = `${BODY}Also: tax.\n\n## Agent Notes\n\n- 2026-12-25: ours\n  too\nAnd mine.\n`;
    expect(authorText(body)).toBe(`${BODY.split("\n## Iteration")[0]}\nAlso: tax.\n\nAnd mine.`);
  });
});
