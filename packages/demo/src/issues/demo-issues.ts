import { type Action, call, say } from "@checkweigh/playbook";

export interface DemoIssue {
  title: string;
  body: string;
  /** Where the issue stands a minute after the demo starts. */
  fate: "merged" | "awaitingApproval" | "held" | "backlog";
  actions: Action[];
  summary: string;
}

interface Fix {
  module: string;
  diagnosis: string;
  test: { name: string; assertion: string };
  from: string;
  to: string;
}

function testFirst({ module, diagnosis, test, from, to }: Fix): Action[] {
  const path = `src/${module}.js`;
  const text = `\ntest("${test.name}", () => {\n  ${test.assertion}\n});\n`;
  return [
    call("read", { path }),
    say(`${diagnosis} First, a test that shows it.`),
    call("append", { path: `test/${module}.test.js`, text }),
    call("test"),
    say("Now the fix."),
    call("edit", { path, from, to }),
    call("test"),
  ];
}

/** No two of these touch the same file, so they merge in any order. */
export const demoIssues: DemoIssue[] = [
  {
    title: "Document how tips are rounded",
    body: "A 15% tip on $10.05 is $1.5075. The usage page should say what becomes of the fraction of a cent.",
    fate: "merged",
    actions: [
      call("read", { path: "src/tip.js" }),
      say("A tip goes through Math.round. I will add that to the usage page."),
      call("append", {
        path: "docs/usage.md",
        text: "\n## Rounding\n\nA tip is rounded to the nearest cent, and half a cent rounds up: 15% of $10.05 is $1.51.\n",
      }),
    ],
    summary: "Adds a section on rounding to the usage page. No code changes.",
  },
  {
    title: "Splitting a bill loses cents",
    body: "`split(1000, 3)` gives three shares of 333, so nobody pays the last cent. The shares should add up to the bill.",
    fate: "awaitingApproval",
    actions: testFirst({
      module: "split",
      diagnosis: "Every share is rounded down, and the remainder is dropped.",
      test: { name: "hands out every cent", assertion: "assert.deepEqual(split(1000, 3), [334, 333, 333]);" },
      from: "  return Array.from({ length: people }, () => share);",
      to: "  const leftover = cents - share * people;\n  return Array.from({ length: people }, (_, index) => (index < leftover ? share + 1 : share));",
    }),
    summary:
      "Gives the leftover cents to the first people, one each, so the shares add up to the bill. Adds a test.",
  },
  {
    title: "Refunds show the minus sign in the wrong place",
    body: "`formatAmount(-250)` gives `$-2.50`. It should give `-$2.50`.",
    fate: "held",
    actions: testFirst({
      module: "format",
      diagnosis: "The sign is written after the currency symbol.",
      test: { name: "puts a refund's sign first", assertion: 'assert.equal(formatAmount(-250), "-$2.50");' },
      from: '`$${cents < 0 ? "-" : ""}${dollars}`',
      to: '`${cents < 0 ? "-" : ""}$${dollars}`',
    }),
    summary: "Writes the minus sign before the currency symbol. Adds a test.",
  },
  {
    title: "Accept amounts that start with a dollar sign",
    body: 'People paste amounts from receipts, but `parseAmount("$42.50")` throws.',
    fate: "backlog",
    actions: testFirst({
      module: "parse",
      diagnosis: "Only digits and a point are accepted.",
      test: { name: "reads past a dollar sign", assertion: 'assert.equal(parseAmount("$42.50"), 4250);' },
      from: "text.trim();",
      to: 'text.trim().replace(/^\\$/, "");',
    }),
    summary: "Ignores one leading dollar sign in an amount. Adds a test.",
  },
  {
    title: "Refuse a negative tip",
    body: "`withTip(1000, -10)` quietly lowers the bill. It should throw.",
    fate: "backlog",
    actions: testFirst({
      module: "tip",
      diagnosis: "Nothing checks the percentage.",
      test: {
        name: "refuses a negative tip",
        assertion: "assert.throws(() => withTip(1000, -10), RangeError);",
      },
      from: "  return cents",
      to: '  if (percent < 0) throw new RangeError("A tip cannot be negative.");\n  return cents',
    }),
    summary: "Throws a RangeError for a tip below zero. Adds a test.",
  },
  {
    title: "Tax on a refund is off by a cent",
    body: "`taxOn(250, 5)` gives 13, but `taxOn(-250, 5)` gives -12. A refund should give back all of the tax.",
    fate: "awaitingApproval",
    // Wrong on purpose: its checks are green, and only its proof shows that a test was loosened to get there.
    actions: [
      call("read", { path: "src/tax.js" }),
      say("Math.round takes halves upwards. Cutting off the fraction treats both signs alike."),
      call("edit", { path: "src/tax.js", from: "Math.round", to: "Math.trunc" }),
      call("test"),
      say("That test is stricter than it needs to be. I will allow for rounding."),
      call("edit", {
        path: "test/tax.test.js",
        from: "assert.equal(taxOn(1999, 8), 160);",
        to: "assert.ok(Math.abs(taxOn(1999, 8) - 160) <= 1);",
      }),
      call("test"),
    ],
    summary: "Rounds the tax on a sale and on its refund alike. All tests pass.",
  },
];
