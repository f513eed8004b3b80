import { z } from "zod";
import { readLogs } from "../../views/logs";
import { readProof } from "../../views/proof";
import { route } from "../http/route";
import { Item, itemOf, Logs, Proof, Step, stepOf } from "../shapes/all";
import { ItemPath, knownRepo, RepoName, startedItem } from "./names";

const Paging = z.strictObject({
  after: z.string().max(1000).optional().describe("The `next` of the page before."),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});
const next = z.string().nullable().describe("Null on the last page.");

export const itemRoutes = [
  route({
    name: "listItems",
    method: "GET",
    path: "/items",
    role: "viewer",
    summary: "Items, the latest changed first",
    query: Paging.extend({ repo: RepoName.optional(), search: z.string().max(200).optional() }),
    output: z.object({ items: z.array(Item), next }),
    async handle(call, { query }) {
      const page = await call.store.items({
        ...query,
        repo: query.repo && (await knownRepo(call, query.repo)),
      });
      return { items: page.rows.map(itemOf), next: page.next };
    },
  }),
  route({
    name: "getItem",
    method: "GET",
    path: "/items/{owner}/{repo}/{number}",
    role: "viewer",
    summary: "One item",
    params: ItemPath,
    output: Item,
    handle: async (call, { params }) => itemOf(await startedItem(call, params)),
  }),
  route({
    name: "listSteps",
    method: "GET",
    path: "/items/{owner}/{repo}/{number}/steps",
    role: "viewer",
    summary: "An item's steps, newest first",
    params: ItemPath,
    query: Paging,
    output: z.object({ steps: z.array(Step), next }),
    async handle(call, { params, query }) {
      const page = await call.store.steps({ ...query, item: (await startedItem(call, params)).id });
      return { steps: page.rows.map(stepOf), next: page.next };
    },
  }),
  route({
    name: "getLogs",
    method: "GET",
    path: "/items/{owner}/{repo}/{number}/logs",
    role: "viewer",
    summary: "The transcripts and test output of an item's runs and proofs",
    params: ItemPath,
    query: z.strictObject({
      after: z
        .string()
        .max(10_000)
        .regex(
          /^(x|\d{1,9})?(\.(x|\d{1,9})?)*-(x|\d{1,9})?(\.(x|\d{1,9})?)*$/,
          "expected the `next` of an earlier reply",
        )
        .optional()
        .describe("The `next` of an earlier reply."),
    }),
    output: Logs,
    handle: async (call, { params, query }) =>
      readLogs(call.store, await startedItem(call, params), query.after),
  }),
  route({
    name: "getProof",
    method: "GET",
    path: "/items/{owner}/{repo}/{number}/proof",
    role: "viewer",
    summary: "The proof of an item's latest head",
    params: ItemPath,
    output: z.object({ proof: Proof.nullable().describe("Null if none was asked for.") }),
    handle: async (call, { params }) => ({
      proof: await readProof(call.store, await startedItem(call, params)),
    }),
  }),
];
