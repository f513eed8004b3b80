import { Refused, type Quota } from "@checkweigh/engine";
import { z } from "zod";
import type { Auth } from "../http/auth";
import { complaintOf, jsonOf } from "../http/reply";
import type { Transport } from "../http/transport";

const RESOURCES = ["core", "graphql"] as const;

const Limit = z.object({ limit: z.number(), used: z.number(), reset: z.number() }).optional();
const Limits = z.object({ resources: z.object({ core: Limit, graphql: Limit }) });

export async function readQuotas(transport: Transport, auth: Auth): Promise<Quota[]> {
  const call = { method: "GET", url: `${transport.restUrl}/rate_limit`, isRead: true } as const;
  const reply = await transport.send(call, await auth.bearer());
  // An Enterprise Server with rate limits off has no such route.
  if (reply.status === 404) return [];
  if (reply.status !== 200) throw new Refused(`GitHub would not tell its quota: ${complaintOf(reply)}.`);
  const { resources } = jsonOf(reply, Limits);
  return RESOURCES.flatMap((resource) => {
    const quota = resources[resource];
    if (!quota) return [];
    const { limit, used, reset } = quota;
    return { resource, limit, used, resetsAt: new Date(reset * 1000).toISOString() };
  });
}
