import { MAX_ANSWER_LENGTH, VERBS, type InboxRow } from "@checkweigh/domain";
import type { Answer } from "@checkweigh/engine";
import { z } from "zod";
import { readBackground } from "../../views/background";
import { proofFor } from "../../views/proof";
import { refusalError } from "../http/errors";
import { route, type Call } from "../http/route";
import { Answered, Entry } from "../shapes/all";
import { ItemPath, startedItem } from "./names";

const Text = z.string().max(MAX_ANSWER_LENGTH).optional().describe("The answer, the feedback or the reason.");

async function answer({ operations, actor }: Call, given: Answer): Promise<Answered> {
  const answered = await operations.answer(actor, given);
  if (!answered.ok) throw refusalError(answered);
  return { id: given.id, verb: given.verb, summary: answered.entry?.summary ?? null };
}

async function evidenceFor({ store }: Call, entry: InboxRow): Promise<Pick<Entry, "proof" | "claim">> {
  if (entry.kind !== "approval" || !entry.step) return { proof: null, claim: null };
  const [item, row] = await Promise.all([store.item(entry.stream), store.step(entry.step)]);
  if (item?.kind !== "issue") return { proof: null, claim: null };
  const { proof, claim } = await readBackground(store, entry, item);
  return { proof: proofFor(row?.step.plan, proof)?.report?.verdict ?? null, claim };
}

export const inboxRoutes = [
  route({
    name: "listInbox",
    method: "GET",
    path: "/inbox",
    role: "viewer",
    summary: "What waits for a person, oldest first",
    output: z.object({ entries: z.array(Entry) }),
    handle: async (call) => ({
      entries: await Promise.all(
        (await call.store.inbox()).map(async (entry) => ({ ...entry, ...(await evidenceFor(call, entry)) })),
      ),
    }),
  }),
  route({
    name: "answerEntry",
    method: "POST",
    path: "/inbox/{id}/answer",
    role: "operator",
    summary: "Answer an entry with one of its verbs; a risky plan needs a higher role",
    params: z.object({ id: z.string().min(1).max(500) }),
    body: z.strictObject({ verb: z.enum(VERBS), text: Text }),
    output: Answered,
    handle: (call, { params, body }) => answer(call, { ...params, ...body }),
  }),
  route({
    name: "answerItem",
    method: "POST",
    path: "/items/{owner}/{repo}/{number}/answer",
    role: "operator",
    summary: "Stop, retry or abandon an item",
    params: ItemPath,
    body: z.strictObject({ verb: z.enum(["stop", "retry", "abandon"]), text: Text }),
    output: Answered,
    handle: async (call, { params, body }) =>
      answer(call, { id: (await startedItem(call, params)).id, ...body }),
  }),
];
