import { NO_USAGE } from "@checkweigh/domain";

export const REPO = "acme/shop";
export const HOSTILE = "nul \0 lone \ud800 \udfff pair 😀 \\u0000 '\"; %_ \x1b[31m";
export const LOOP = { kind: "system", name: "loop" };

export const issue = (number, repo = REPO) => `issue:${repo}:${number}`;

export const started = (title = "Add a cart") => [
  { type: "item.described", title, url: "https://github.example/acme/shop/issues/1" },
  { type: "item.started", by: "maintainer" },
];

export const waiting = (reason, more = {}) => ({
  type: "item.waiting",
  id: `wait-${reason}`,
  wait: { reason, summary: `Waiting for ${reason}.`, patienceMs: 60_000, ...more },
});

export const finished = (outcome = "merged") => ({ type: "item.finished", outcome, notice: null });
export const cleared = { type: "step.cleared", replanned: null };

export const plan = (more = {}) => ({
  transition: "land",
  summary: "Hand over for review",
  commands: [{ kind: "github.addLabel", issue: 1, label: "route:review" }],
  notes: [],
  risk: "high",
  reasons: [{ code: "merge", risk: "high", message: "A merge needs an approver." }],
  canRun: true,
  outcomes: [{ issue: { number: 1, labels: ["route:review"] } }],
  restsOn: {},
  hash: "a1",
  facts: [],
  undo: { commands: [], lasting: [] },
  agent: null,
  takesTurn: false,
  approvedBy: null,
  change: null,
  ...more,
});

export const planned = (id, more) => ({
  type: "step.planned",
  id,
  plan: plan(more),
  input: { blob: "", version: 0 },
  confidence: 0.5,
});

export function judged(status, weight = "critical") {
  const diff = {
    path: "issue.labels",
    expected: ["route:review"],
    actual: [HOSTILE],
    comparison: "superset",
    weight,
  };
  const verdict = { status, outcomeIndex: 0, diffs: status === "verified" ? [] : [diff], actual: {} };
  return { type: "step.judged", verdict, updatedAt: "2026-03-01T00:00:00Z" };
}

export const runStarted = (id, agent = null) => [
  planned(`step-${id}`, {
    transition: "run",
    agent,
    commands: [
      { kind: "agent.run", id, role: "implement", runner: "command", reviewer: null, base: "1".repeat(40) },
    ],
  }),
  cleared,
  { type: "command.started", index: 0 },
];

export function runEnded() {
  const usage = { ...NO_USAGE, usd: 0.25, tokens: 1000 };
  const report = {
    outcome: "unchanged",
    failure: null,
    result: { summary: HOSTILE },
    change: null,
    tests: [],
    usage,
    session: null,
  };
  return { type: "run.ended", index: 0, report };
}
