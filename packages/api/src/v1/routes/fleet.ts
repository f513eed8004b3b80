import type { Refusal } from "@checkweigh/domain";
import type { Order } from "@checkweigh/engine";
import { z } from "zod";
import { refusalError } from "../http/errors";
import { route, type Call } from "../http/route";
import { Done, HandedIn, Popped, Queued } from "../shapes/all";
import { connectedRepo, ItemPath, RepoName, RepoPath } from "./names";

function accepted<Result extends object | null>(result: Result | Refusal): Result {
  if (result && "refused" in result) throw refusalError(result);
  return result;
}

async function order({ operations, actor }: Call, given: Order): Promise<{ ok: true }> {
  accepted(await operations.order(actor, given));
  return { ok: true };
}

const repoIn = (call: Call, { owner, repo }: z.infer<typeof RepoPath>): Promise<string> =>
  connectedRepo(call, `${owner}/${repo}`);

export const fleetRoutes = [
  route({
    name: "addAgents",
    method: "POST",
    path: "/agents",
    role: "operator",
    summary: "Add agents",
    body: z.strictObject({ count: z.int().min(1) }),
    output: Done,
    handle: (call, { body }) => order(call, { do: "addAgents", count: body.count }),
  }),
  route({
    name: "orderAgent",
    method: "POST",
    path: "/agents/{id}",
    role: "operator",
    summary: "Pause, drain or resume an agent",
    params: z.object({ id: z.string().max(50) }),
    body: z.strictObject({ order: z.enum(["pause", "drain", "resume"]) }),
    output: Done,
    handle: (call, { params, body }) => order(call, { do: `${body.order}Agent`, agent: params.id }),
  }),
  ...(["pause", "resume"] as const).map((name) =>
    route({
      name,
      method: "POST",
      path: `/${name}`,
      role: "operator",
      summary: `${name === "pause" ? "Pause" : "Resume"} one repository, or everything`,
      body: z.strictObject({ repo: RepoName.optional() }),
      output: Done,
      handle: async (call, { body }) =>
        order(call, { do: name, repo: body.repo ? await connectedRepo(call, body.repo) : null }),
    }),
  ),
  route({
    name: "sendTrain",
    method: "POST",
    path: "/repos/{owner}/{repo}/trains",
    role: "operator",
    summary: "Send the train now, unless one is under way",
    params: RepoPath,
    output: z.object({ repo: z.string(), train: z.int() }),
    async handle(call, { params }) {
      const repo = await repoIn(call, params);
      return { repo, ...accepted(await call.operations.sendTrain(call.actor, repo)) };
    },
  }),
  route({
    name: "peekQueue",
    method: "GET",
    path: "/repos/{owner}/{repo}/queue",
    role: "viewer",
    summary: "The first ten issues that wait for an agent",
    params: RepoPath,
    output: z.object({ issues: z.array(Queued) }),
    handle: async (call, { params }) => ({
      issues: await call.operations.peek(await repoIn(call, params), 10),
    }),
  }),
  route({
    name: "popQueue",
    method: "POST",
    path: "/repos/{owner}/{repo}/queue/pop",
    role: "operator",
    summary: "Take a queued or stopped issue, by default the first in line, into your own lane",
    params: RepoPath,
    body: z.strictObject({ issue: z.int32().min(1).optional() }),
    output: Popped,
    handle: async (call, { params, body }) =>
      accepted(await call.operations.pop(call.actor, await repoIn(call, params), body.issue ?? null)),
  }),
  route({
    name: "landItem",
    method: "POST",
    path: "/items/{owner}/{repo}/{number}/land",
    role: "operator",
    summary: "Hand in what you have pushed for an issue in your lane",
    params: ItemPath,
    query: z.strictObject({ dryRun: z.stringbool().default(false).describe("Only give the findings.") }),
    output: HandedIn,
    handle: async (call, { params, query }) =>
      accepted(await call.operations.land(call.actor, await repoIn(call, params), params.number, query)),
  }),
];
