import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DEFAULT_POLICY, parsePolicy } from "./parse";

const CLEAN =
  'tests: ["npm test"]\nrisk: { merge: low }\nproposal: { when: always }\nprotectedPaths: [infra]\n';

it.each([
  ["prompts: { review: { replase: Look. } }", /replase.*replace/],
  ["prompts: { review: { replace: '' } }", /prompts\.review\.replace cannot be empty/],
  ["prompts: { review: [Look.] }", /prompts\.review must be text, not a list/],
])("names the mistake in %s", (text, message) => expect(parsePolicy(text).error.message).toMatch(message));

describe("parsePolicy", () => {
  it.each([null, "", "# nothing yet\n", "---\n", "{}", "tests:\nrisk:\nbudget:\n  run:\n"])(
    "gives the defaults for %j",
    (text) => {
      expect(parsePolicy(text)).toEqual({ ok: true, policy: DEFAULT_POLICY });
    },
  );

  it("changes only what is set", () => {
    expect(parsePolicy(CLEAN).policy).toEqual({
      ...DEFAULT_POLICY,
      tests: ["npm test"],
      risk: { ...DEFAULT_POLICY.risk, merge: "low" },
      proposal: { ...DEFAULT_POLICY.proposal, when: "always" },
      protectedPaths: ["infra"],
    });
  });

  it.each([
    ["a BOM and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
    ["other letter case", CLEAN.replace("risk: { merge: low", "RISK: { Merge: Low").replace("dP", "d_p")],
    ["a string for a list", CLEAN.replace('["npm test"]', "npm test")],
    ["no-break spaces", CLEAN.replace("risk: { merge: low }", "risk:\n\u00A0\u00A0merge:\u00A0low")],
    ["a quoted number and yes", `${CLEAN}baseline: Yes\nlimits: { runs: "40" }`],
    ["document marks", `---\n${CLEAN}---\n`],
    ["an alias", `${CLEAN.replace("low", "&level low")}`.replace("low }", "low, push: *level }")],
  ])("reads %s like a clean file", (_, text) => {
    expect(parsePolicy(text)).toEqual(parsePolicy(CLEAN));
  });

  it.each([
    ["null", null],
    ["Null", null],
    ["~", null],
    ["", 60],
    ["# later", 60],
  ])("reads a train's minutes written as %j", (written, minutes) => {
    expect(parsePolicy(`train:\n  minutes: ${written}\ntests: null\n`).policy).toEqual({
      ...DEFAULT_POLICY,
      train: { minutes },
    });
  });

  it("shrinks the default run budget to fit", () => {
    expect(parsePolicy("budget: { day: { usd: 2 } }").policy.budget.run).toEqual({
      usd: 0.4,
      tokens: 10_000_000,
    });
  });

  it("reads its own output", () => {
    const more = "project: { number: 3 }\nreviewers: '@reviewer'\nprompts: { plan: Be issue. }\n";
    const rules = "risk: { rules: [{ merge: low, when: { maxLines: 0 } }] }";
    for (const result of [parsePolicy(null), parsePolicy(CLEAN + more), parsePolicy(rules)]) {
      expect(parsePolicy(JSON.stringify(result.policy, null, 2))).toEqual({
        ok: true,
        policy: result.policy,
      });
    }
  });

  it.each(
    [
      ["\ntest: [a]", 2, 'Unknown key "test". Did you mean "tests"?'],
      ["risk:\n  push: low\n  merg:", 3, 'Unknown key "merg" in risk. Did you mean "merge"?'],
      ["iterations: 3", 1, 'It belongs under "limits".'],
      ["__proto__: {}", 1, "Unknown key"],
      ["tests: []\nTests: [a]", 2, "tests is set twice"],
      ["risk:\n  merge: hihg", 2, 'risk.merge must be one of safe, low, medium, high, critical, not "hihg".'],
      [
        "tests:\n  - a\n  - echo a: b",
        3,
        "tests[1] must be text, not a mapping. If it is text, put it in quotes.",
      ],
      ["shadow: maybe", 1, "shadow must be true or false"],
      ["limits:\n  runs: 0", 2, "limits.runs must be at least 1, not 0."],
      ["- a", 1, "The file must be a mapping"],
      ["tests: []\n---\nshadow: true", 2, "A second YAML document"],
      ["risk:\n\tmerge: low", 2, "Not valid YAML"],
      ["tests: [a\n", 1, "Not valid YAML"],
      ["protectedPaths:\n  - *.sql", 2, "put it in quotes"],
      ["protectedPaths: ['!a']", 1, 'cannot start with "!"'],
      ["delivery: bus", 1, "train"],
      ["budget:\n  run:\n    usd: 30", 3, "budget.run.usd cannot exceed budget.issue.usd, which is 25"],
      ["risk:\n  rules:\n    - merge: low\n      when:", 4, "risk.rules[0].when is required"],
      [
        "risk:\n  rules:\n    - merge: low\n      when:\n        maxLines: 5\n        onlyPaths:",
        6,
        "onlyPaths",
      ],
      ["proposal:\n  reviewers:\n    - name: a\n    - name: A", 4, "is used twice"],
      [`proposal: { reviewers: [${[..."abcdef"].map((name) => `{ name: ${name} }`)}] }`, 1, "at most 5"],
      ["tests: &a [*a]", 1, "must be text"],
      [`runner: &a x\ntests: [${"*a, ".repeat(101)}]`, 2, "over 100 aliases"],
      ["[".repeat(60_000), 1, "nested too deeply"],
      [`# ${"é".repeat(33_000)}`, 1, "larger than 64 KB"],
    ].map(([text, line, message]) => [message, text, line]),
  )("says: %s", (message, text, line) => {
    expect(parsePolicy(text)).toEqual({
      ok: false,
      error: { line, message: expect.stringContaining(message) },
    });
  });

  it("answers any text with a policy or a line", () => {
    const piece = fc.constantFrom(
      ..."[]{}:,-?&*!|>'\"#%\n\t a1",
      "risk",
      "tests: ",
      "rules: ",
      "\n  ",
      "---",
      "!!set ",
    );
    const property = fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      const result = parsePolicy(pieces.join(""));
      expect(result.ok || result.error.line >= 1).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
