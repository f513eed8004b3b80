export interface PlantedBug {
  /** Under `packages/`. */
  file: string;
  text: string;
  replacement: string;
}

/** Each is put into the bundle only, to show that the invariants catch it. */
export const PLANTED_BUGS: Record<string, PlantedBug> = {
  "skip-verification": {
    file: "domain/src/verify/verdict.ts",
    text: `pass ? "verified" :`,
    replacement: `true ? "verified" :`,
  },
  "ignore-plan-hash": {
    file: "domain/src/item/gate.ts",
    text: "state.step?.plan.hash === plan.hash",
    replacement: "state.step?.plan.transition === plan.transition",
  },
  "drop-marker": {
    file: "engine/src/commands/handlers.ts",
    text: "github.comment(issue, withMarker(body, marker))",
    replacement: "github.comment(issue, body)",
  },
  "ignore-fence": {
    file: "domain/src/item/decide.ts",
    text: "intent.fence !== state.step.fence",
    replacement: "false",
  },
  "overwrite-body": {
    file: "domain/src/body/restore.ts",
    text: "return apply(text);",
    replacement: "return body;",
  },
};
