export interface PlantedBug {
  /** Under `packages/`. */
  file: string;
  text: string;
  replacement: string;
}

/** Each is put into the bundle only, to show that the invariants catch it. */
export const PLANTED_BUGS: Record<string, PlantedBug> = {
  "skip-verification": {
    file: "domain/src/rules/verify/verdict.ts",
    text: `pass ? "verified" :`,
    replacement: `true ? "verified" :`,
  },
  "ignore-plan-hash": {
    file: "domain/src/item/gate.ts",
    text: "state.step?.plan.hash === plan.hash",
    replacement: "state.step?.plan.transition === plan.transition",
  },
  "drop-marker": {
    file: "engine/src/commands/comment.ts",
    text: "forge.comment(command.issue, body)",
    replacement: "forge.comment(command.issue, command.body)",
  },
  "ignore-fence": {
    file: "domain/src/item/decide.ts",
    text: "intent.fence !== state.step.fence",
    replacement: "false",
  },
  "overwrite-body": {
    file: "domain/src/rules/body/restore.ts",
    text: "return apply(text);",
    replacement: "return body;",
  },
  "forget-rewrite": {
    file: "domain/src/delivery/change.ts",
    text: `if (history.kind !== "rewritten") return [];`,
    replacement: "return [];",
  },
  "ask-once": {
    file: "domain/src/item/decide.ts",
    text: "vetoOf(kind, step.plan, state, orders)",
    replacement: "null",
  },
  "hide-errors": {
    file: "domain/src/item/gate.ts",
    text: "wait.isError ? state.errors?.since :",
    replacement: "wait.isError ? undefined :",
  },
  "trust-first-check": {
    file: "domain/src/delivery/machine.ts",
    text: "const tally = tallyChecks(candidate);",
    replacement: `const tally = tallyChecks({ ...candidate, pull: { ...candidate.pull, checks: candidate.pull.checks?.filter(({ status }) => status !== "queued") } });`,
  },
  "ignore-capabilities": {
    file: "domain/src/rules/commands/fit.ts",
    text: "!feature || capabilities[feature]",
    replacement: "true",
  },
  "prove-after-no": {
    file: "engine/src/proving/prepare.ts",
    text: "vetoOf(kindOf(state.key), PROVING, state, orders)?.summary ?? null",
    replacement: "null",
  },
  "forget-merge": {
    file: "engine/src/repo/watch.ts",
    text: "if (merge) await tell(",
    replacement: "if (false) await tell(",
  },
  "trust-adopted": {
    file: "domain/src/kinds/issue/snapshot.ts",
    text: "isAdopted(snapshot) ? snapshot.issue.author.login : null",
    replacement: "null",
  },
  "keep-agent": {
    file: "domain/src/item/evolve.ts",
    text: `if (event.wait.reason !== "github") state.agent = null;`,
    replacement: "",
  },
};
