import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MAX_BODY_LENGTH } from "../../words/text/complexity";
import { compareTrees } from "../verify/compare";
import { authorText, parseBody, readTodos } from "./parse";
import { predictBody } from "./predict";
import { applyBodyEdits } from "./splice";

const AT = "2026-12-25T06:00:00.000Z";
const apply = (body, ...edits) => applyBodyEdits(body, edits, AT);
const history = (action, sha = null, iteration = 1) => ({
  kind: "history",
  iteration,
  phase: "iterate",
  action,
  sha,
});
const note = (text) => ({ kind: "note", text });
const addTodos = (...todos) => ({ kind: "addTodos", todos });
const approach = (markdown) => ({ kind: "section", name: "Approach", markdown });
const accepts = (expected, body) =>
  compareTrees([{ issue: { body: expected } }], { issue: { body: parseBody(body) } }).pass;

describe("applyBodyEdits", () => {
  it("writes every section, with the logs last", () => {
    const body = apply(
      "Totals are off.",
      history("Pushed", "1a2b3c4d5e"),
      note("Rounding is in cart.ts.\nSee the tests."),
      approach("# Plan\nRound once."),
      { kind: "tick", todos: ["Fix it"] },
      addTodos("Fix it", "Test it"),
      { kind: "ask", id: "up", text: "Round up?" },
    );
    expect(body).toBe(`Totals are off.

## Approach

<!-- checkweigh_approach_start -->

### Plan
Round once.

<!-- checkweigh_approach_end -->

## Todo

- [x] Fix it
- [ ] Test it

## Questions

- [ ] Round up? \`id:up\`

## Agent Notes

- 2026-12-25: Rounding is in cart.ts.
  See the tests.

## Iteration History

| Time | # | Phase | Action | SHA | Run |
| --- | --- | --- | --- | --- | --- |
| 2026-12-25 06:00 | 1 | iterate | Pushed | 1a2b3c4 | - |
`);
    expect(parseBody(apply(body, { kind: "answered", id: "up" })).questionStats).toEqual({
      total: 1,
      answered: 1,
    });
  });

  it("keeps a BOM, line ends and the list's bullet", () => {
    expect(apply("\uFEFF# TODO\r\n* [ ] a\r\n\r\nBye", addTodos("b"), { kind: "tick", todos: ["a"] })).toBe(
      "\uFEFF# TODO\r\n* [x] a\r\n* [ ] b\r\n\r\nBye",
    );
  });

  it("puts the table between legacy markers", () => {
    const legacy = "## Iteration History\n\n<!-- iteration_history_start -->\n<!-- iteration_history_end -->";
    expect(apply(legacy, history("a"), history("b"))).toMatch(
      /start -->\n\n\| Time.*\| b \| - \| - \|\n\n<!-- i/s,
    );
  });

  it("replaces our block and keeps what a person wrote beside it", () => {
    const first = `${apply("## Approach\n\nMine.", approach("One"))}\n\nMine too.`;
    expect(apply(first, approach("Two"))).toBe(first.replace("One", "Two"));
    expect(authorText(first)).toBe("## Approach\n\nMine.\n\nMine too.");
  });

  it("numbers a row that an earlier one would pass for", () => {
    const body = apply("", history("Pushed", "aaaaaaa"), history("Pushed", "bbbbbbb"));
    expect(parseBody(body).historyEntries.map(({ action }) => action)).toEqual(["Pushed", "Pushed (2)"]);
  });

  const oldRows = Array.from(
    { length: 200 },
    (_, index) => `| - | ${index} | old | ${"x".repeat(200)} | - | - |\n`,
  );
  const full = (ours) => `${"p".repeat(MAX_BODY_LENGTH - ours.length - 2)}\n\n${ours}`;

  it("trims the oldest history first, then notes", () => {
    const before = full(apply("", note("n".repeat(300)), note("newer"), history("first")) + oldRows.join(""));
    const trimmed = apply(before, history("last", null, 9));
    expect(trimmed.length).toBeLessThanOrEqual(MAX_BODY_LENGTH);
    expect(parseBody(trimmed).historyEntries).toHaveLength(201);
    expect(trimmed).not.toContain("first");
    expect(trimmed).toContain("nnn");

    const squeezed = apply(before, approach("a".repeat(oldRows.join("").length + 100)));
    expect(parseBody(squeezed)).toMatchObject({ hasApproach: true, historyEntries: [] });
    expect(squeezed).not.toContain("nnn");
    expect(squeezed).toContain("newer");
    expect(authorText(squeezed)).toBe(authorText(before));
  });

  it("leaves out what cannot fit, and predicts only the rest", () => {
    const before = full("## Todo\n- [ ] a");
    const edits = [history("Pushed"), addTodos("b"), { kind: "tick", todos: ["a"] }];
    expect(apply(before, ...edits)).toBe(before.replace("[ ]", "[x]"));
    expect(predictBody(before, edits)).toEqual({ hasTodos: true, todoStats: { completed: 1 } });
  });
});

describe("on any body, with any agent text", () => {
  const line = fc.constantFrom(
    ...[
      "",
      "",
      "prose",
      "  indented",
      "    code",
      "\tcode",
      "---",
      "===",
      "> quote",
      "- item",
      "-",
      "é 😀  ",
    ],
    ...[
      "## Todo",
      "# TODOS",
      "  ### todo",
      "Todo",
      "## Questions",
      "## Agent Notes",
      "## History",
      "## Approach",
    ],
    ...[
      "### Testing",
      "## Other",
      "- [ ] a",
      "* [x] b",
      "  - [ ] c",
      "1. [ ] d",
      "> - [ ] e",
      "- [ ] q `id:q`",
    ],
    ...[
      "```",
      "~~~~",
      "  ```",
      "- ```",
      "<!--",
      "-->",
      "<pre>",
      "<details>",
      "</details>",
      "<?",
      "a | b",
      "\\",
    ],
    ...[
      "<!-- iteration_history_start -->",
      "<!-- iteration_history_end -->",
      "<!-- checkweigh_approach_start -->",
    ],
    "| Date | Iteration | Phase | Action | SHA |\n|-|-|-|-|-|\n| - | 1 | iterate | prose too | - |",
  );
  const lineEnd = fc.constantFrom("\n", "\r\n");
  const body = fc
    .tuple(fc.constantFrom("", "\uFEFF"), fc.array(line, { maxLength: 14, size: "max" }), lineEnd)
    .map(([bom, lines, end]) => bom + lines.join("\n").replaceAll("\n", end));
  const hostile = fc.oneof(line, fc.constant("<!-- checkweigh_approach_end -->"), fc.string());
  const text = fc.array(hostile, { maxLength: 5 }).map((lines) => [...lines, "end"].join("\n"));
  const edit = fc.oneof(
    fc
      .tuple(fc.oneof(text, fc.constant("prose")), fc.constantFrom(null, "1a2b3c4"))
      .map((row) => history(...row)),
    fc.subarray(["a", "b", "c", "d", "e"]).map((todos) => ({ kind: "tick", todos })),
    text.map((todo) => addTodos(todo)),
    text.map(note),
    text.map((question) => ({ kind: "ask", id: "new `id`", text: question })),
    fc.constant({ kind: "answered", id: "q" }),
    text.map(approach),
  );
  const edits = fc.uniqueArray(edit, { maxLength: 4, selector: ({ kind }) => kind });
  const check = (...parts) => fc.assert(fc.property(...parts), { seed: 3, numRuns: 400 });

  it("an edit only inserts in one place, or ticks boxes", () => {
    check(body, edit, (before, one) => {
      const after = apply(before, one);
      if (["tick", "answered"].includes(one.kind)) {
        expect(after.replaceAll("[x]", "[ ]")).toBe(before.replaceAll("[x]", "[ ]"));
        return;
      }
      let same = 0;
      while (same < before.length && before[same] === after[same]) same++;
      expect(after.slice(after.length - (before.length - same))).toBe(before.slice(same));
      if (before.includes("\r\n")) expect(after).not.toMatch(/(?<!\r)\n/);
    });
  });

  it("an edit adds its own one thing and no other", () => {
    check(body, edit, (before, one) => {
      fc.pre(!["tick", "answered"].includes(one.kind));
      const after = apply(before, one);
      const [was, now] = [parseBody(before), parseBody(after)];
      expect(after).not.toBe(before);
      expect(now.todoStats.total - was.todoStats.total).toBe(Number(one.kind === "addTodos"));
      expect(now.questionStats.total - was.questionStats.total).toBe(Number(one.kind === "ask"));
      expect(now.historyEntries.length - was.historyEntries.length).toBe(Number(one.kind === "history"));
      expect(readTodos(after)).toEqual(expect.arrayContaining(readTodos(before)));
      for (const [flag, value] of Object.entries(was)) if (value === true) expect(now[flag], flag).toBe(true);
    });
  });

  it("applying twice is applying once", () => {
    check(body, edits, (before, batch) => {
      const once = apply(before, ...batch);
      expect(applyBodyEdits(once, batch, "2027-01-01T00:00:00Z")).toBe(once);
    });
  });

  it("the prediction accepts the write, and rejects its absence", () => {
    check(body, edits, (before, batch) => {
      const [after, expected] = [apply(before, ...batch), predictBody(before, batch)];
      expect(accepts(expected, after)).toBe(true);
      expect(accepts(expected, before)).toBe(
        JSON.stringify(parseBody(after)) === JSON.stringify(parseBody(before)),
      );
    });
  });
});
