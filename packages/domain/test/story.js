import {
  DEFAULT_POLICY,
  FEATURE_NAMES,
  gate,
  inboxOf,
  itemStream,
  judge,
  kindOf,
  NO_ORDERS,
  parsePolicy,
  planNext,
} from "../src/index";

export const NOW = "2026-03-01T12:00:00Z";
export const sha = (digit) => String(digit).repeat(40);
export const person = (login, fields) => ({
  login,
  canWrite: true,
  isBot: false,
  isViewer: false,
  ...fields,
});

const SYSTEM = { kind: "system", name: "checkweigh" };
const ADMIN = { kind: "person", name: "maintainer", role: "admin" };

const CAPACITY = {
  place: { priority: 5, agentLimit: null, maxWaiting: null },
  isBackedUp: false,
  agent: "agent001",
  isTurnFree: true,
  pause: null,
  runners: ["claude"],
  defaultRunner: "claude",
  pausedRunners: {},
  today: { repo: "acme/shop", settled: { usd: 0, tokens: 0 }, reserved: {} },
  canSign: true,
  lagMs: 0,
  dashboardUrl: "http://127.0.0.1:4680",
};

/** A forge that lacks nothing. */
export const CAPABILITIES = {
  ...Object.fromEntries(Object.keys(FEATURE_NAMES).map((feature) => [feature, true])),
  ciPaths: [],
  closing: { keywords: ["closes"], references: ["#"] },
  writeLimits: [],
};

const SNAPSHOT = {
  repository: {
    name: "acme/shop",
    defaultBranch: "main",
    defaultSha: sha(1),
    baseChecks: [],
    recentSubjects: [],
    pullTemplate: null,
    rules: { requiredChecks: [], mergeMethods: ["squash"], requireSignatures: false },
    capabilities: CAPABILITIES,
  },
  issue: {
    ...{ number: 1, nodeId: "I_1", databaseId: "1", title: "Add a thing", body: "", url: "", state: "open" },
    ...{
      author: person("maintainer"),
      updatedAt: NOW,
      parent: null,
      labels: ["route:ready"],
      assignees: [],
      projectFields: {},
    },
    ...{ blockedBy: [], comments: [], versions: [], subIssues: [] },
    timeline: [{ id: "E1", kind: "labeled", subject: "route:ready", actor: person("maintainer"), at: NOW }],
  },
  ...{ branch: null, pull: null, comparison: null, logs: {}, cycle: null, train: null },
  baseHistory: { kind: "kept" },
};

function merged(base, patch) {
  const isMap = (value) => value?.constructor === Object;
  if (!isMap(base) || !isMap(patch)) return patch;
  return {
    ...base,
    ...Object.fromEntries(Object.keys(patch).map((key) => [key, merged(base[key], patch[key])])),
  };
}

/** One labelled issue on the pure rules alone. The test says what GitHub shows. */
export class Story {
  state = itemStream.initialState("issue:acme/shop:1");
  snapshot = SNAPSHOT;
  capacity = CAPACITY;
  ids = 0;

  constructor(policy) {
    this.policy = policy ? parsePolicy(JSON.stringify(policy)).policy : DEFAULT_POLICY;
  }

  get input() {
    return {
      snapshot: this.snapshot,
      state: this.state,
      policy: this.policy,
      capacity: this.capacity,
      now: NOW,
    };
  }

  given(...events) {
    for (const event of events) this.state = itemStream.evolve(this.state, event, { at: NOW, actor: SYSTEM });
    return this;
  }

  shows(patch) {
    this.snapshot = merged(this.snapshot, patch);
    return this;
  }

  /** Sets fields of the issue's work, where the events that lead there are beside the point. */
  has(work) {
    this.state = { ...this.state, work: merged(this.state.work, work) };
    return this;
  }

  /** Answers the item's inbox entry as an admin. */
  answers(verb, text = "") {
    const entry = inboxOf(this.state)[0]?.id ?? null;
    const refusal = this.when({ type: "answer", entry, verb, text }, ADMIN);
    if (refusal) throw new Error(refusal.message);
    return this;
  }

  /** Returns the refusal, or null. */
  when(intent, actor = SYSTEM) {
    const events = itemStream.decide(this.state, intent, { at: NOW, actor });
    if ("refused" in events) return events;
    this.given(...events);
    return null;
  }

  /** Plans, and returns the plan or the wait. */
  next() {
    const { facts, decision, isShadow } = planNext(this.input);
    this.given(...facts).gate(decision, 0.5, isShadow);
    return decision.plan ?? decision.wait ?? null;
  }

  gate(decision, confidence = 0.5, isShadow = this.policy.shadow) {
    const id = ++this.ids;
    const input = { blob: "", version: 0, mark: kindOf(this.state.key).mark(this.snapshot) };
    const context = { ids: { step: `s${id}`, wait: `w${id}` }, input, confidence, now: NOW };
    return this.given(...gate(this.state, decision, { ...context, isShadow }));
  }

  /** Ends the step that has passed the gate, and judges it by what GitHub shows. */
  verify(run) {
    const step = this.state.step.id;
    if (run) {
      const report = { outcome: "unchanged", failure: null, change: null, tests: [], session: null, ...run };
      this.when({ type: "startRun", step, index: 0, orders: NO_ORDERS });
      this.when({ type: "endRun", step, index: 0, report: { usage: { usd: 0, tokens: 0 }, ...report } });
    }
    this.when({ type: "markExecuted", step, fence: 0 });
    const kind = kindOf(this.state.key);
    const { state, snapshot, policy } = this;
    const verdict = judge(
      state.step,
      kind.tree(snapshot, state, policy),
      policy,
      (diff) => kind.isPersonsDoing(diff, state.step, snapshot),
      state.waived,
    );
    const refusal = this.when({ type: "judge", step, verdict, updatedAt: NOW });
    if (refusal) throw new Error(refusal.message);
    return verdict;
  }
}
