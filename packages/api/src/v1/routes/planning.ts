import { forgeNumberOf, parseItemId } from "@checkweigh/domain";
import { MAX_OBJECTIVE_LENGTH } from "@checkweigh/engine";
import { z } from "zod";
import { route } from "../http/route";
import { DryRun, NextPrompts, planOf, WhatIf } from "../shapes/all";
import { connectedRepo, findItem, ItemPath, RepoName } from "./names";

/** Postgres has no year 0. */
const Time = z.iso
  .datetime({ offset: true })
  .refine((time) => !(new Date(time).getUTCFullYear() < 1), "must be in the year 1 or later, in UTC");

export const planningRoutes = [
  route({
    name: "dryRun",
    method: "GET",
    path: "/items/{owner}/{repo}/{number}/plan",
    role: "viewer",
    summary: "What the loop would do now; writes nothing",
    params: ItemPath,
    output: DryRun,
    async handle(call, { params }): Promise<DryRun> {
      const { decision, confidence } = await call.operations.dryRun((await findItem(call, params)).id);
      if (decision.kind === "plan") return { kind: "plan", plan: planOf(decision.plan, confidence) };
      return decision.kind === "wait"
        ? { kind: "wait", reason: decision.wait.reason, summary: decision.wait.summary }
        : decision;
    },
  }),
  route({
    name: "getNextPrompts",
    method: "GET",
    path: "/items/{owner}/{repo}/{number}/prompt",
    role: "viewer",
    summary: "What the next run would be told; writes nothing",
    params: ItemPath,
    output: NextPrompts,
    async handle(call, { params }): Promise<NextPrompts> {
      const { runs, note } = await call.operations.nextPrompts((await findItem(call, params)).id);
      return {
        runs: runs.map(({ files, ...run }) => ({
          ...run,
          files: Object.entries(files).map(([name, content]) => ({
            name,
            bytes: Buffer.byteLength(content),
          })),
        })),
        note,
      };
    },
  }),
  route({
    name: "propose",
    method: "POST",
    path: "/proposals",
    role: "operator",
    summary: "File an issue and start it with a proposal",
    body: z.strictObject({
      repo: RepoName,
      objective: z.string().trim().min(1, "say what should be done").max(MAX_OBJECTIVE_LENGTH),
    }),
    output: z.object({ repo: z.string(), issue: z.int(), url: z.string() }),
    async handle(call, { body }) {
      const repo = await connectedRepo(call, body.repo);
      return { repo, ...(await call.operations.propose(call.actor, repo, body.objective)) };
    },
  }),
  route({
    name: "whatIf",
    method: "POST",
    path: "/what-if",
    role: "operator",
    summary: "The stored decisions that another .checkweigh.yml would change",
    body: z.strictObject({
      policy: z.string().describe("The file's text."),
      repo: RepoName.optional(),
      since: Time.optional(),
    }),
    output: WhatIf,
    async handle(call, { body }) {
      const repo = body.repo && (await connectedRepo(call, body.repo));
      const since = body.since && new Date(body.since).toISOString();
      const { steps, changed } = await call.operations.whatIf(body.policy, { repo, since });
      return {
        steps,
        changed: changed.map((change) => {
          const key = parseItemId(change.item);
          return { ...change, repo: key.repo, issue: forgeNumberOf(key) };
        }),
      };
    },
  }),
];
