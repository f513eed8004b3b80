import { z } from "zod";
import { RUN_OUTCOMES } from "../runs/report";
import { RUN_ROLES } from "../runs/run";
import { Sources } from "../runs/sources";
import { defineCommand, root } from "./define";
import { Name, Sha, short } from "./fields";

export const runAgent = defineCommand({
  kind: "agent.run",
  input: z.object({
    id: Name,
    role: z.enum(RUN_ROLES),
    runner: Name,
    reviewer: Name.nullable(),
    prompt: z.string(),
    base: Sha,
    mergeParent: Sha.nullable(),
    /** An earlier run's changes that were not pushed. */
    carry: z
      .object({
        base: Sha,
        mergeParent: Sha.nullable(),
        patch: Name,
        untouchedConflicts: z.array(z.string()).optional(),
      })
      .nullable(),
    resume: Name.nullable(),
    /** The diff from this commit to `base` is added to the prompt. */
    showsDiffFrom: Sha.optional(),
    sources: Sources.optional(),
    /** Set-up does not get the repository's secrets. */
    withholdsSecrets: z.literal(true).optional(),
    /** The open todos, in the order that the prompt numbers them. */
    todos: z.array(z.string()),
    cap: z.object({ usd: z.number(), tokens: z.number() }),
  }),
  describe: ({ role, runner, reviewer, base }) =>
    `Run ${runner} to ${role}${reviewer ? ` (${reviewer})` : ""}, from ${short(base)}`,
  risk: (_, policy) => policy.risk.run,
  predict: ({ id, role }, before) =>
    (role === "implement" ? RUN_OUTCOMES : (["unchanged", "failed"] as const)).map((outcome) => (tree) => {
      const item = root(tree);
      (item.runs ??= {})[id] = outcome;
      if (role === "implement" && outcome !== "failed") item.iteration = (before.issue?.iteration ?? 0) + 1;
    }),
  undo: () => [],
});
