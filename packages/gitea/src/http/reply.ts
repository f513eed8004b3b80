import { Refused, Unavailable } from "@checkweigh/engine";
import { z } from "zod";

export interface Reply {
  /** Its method and path, for messages. */
  call: string;
  status: number;
  headers: Headers;
  body: Buffer;
}

/** A call that Gitea turned down. */
export class Refusal extends Refused {
  readonly status: number;

  constructor(reply: Reply) {
    super(`Gitea refused ${reply.call}: ${complaintOf(reply)}.`);
    this.status = reply.status;
  }
}

/** Gitea's own status 500, which it also gives for some calls that can never succeed. */
export class ServerFault extends Unavailable {}

/** Null where Gitea refuses with one of these statuses. */
export function unless<T>(statuses: number[], call: Promise<T>): Promise<T | null> {
  return call.catch((error: unknown) => {
    if (isRefusal(error, ...statuses)) return null;
    throw error;
  });
}

export function isRefusal(error: unknown, ...statuses: number[]): error is Refusal {
  return error instanceof Refusal && statuses.includes(error.status);
}

/** Gitea writes some empty lists as null. */
export function listOf<T>(entry: z.ZodType<T>): z.ZodType<T[]> {
  return z
    .array(entry)
    .nullish()
    .transform((entries) => entries ?? []);
}

/** The shape of a reply with no body. */
export const Empty = z.undefined();

function parse({ body }: Reply): unknown {
  const text = body.toString();
  try {
    return text ? JSON.parse(text) : undefined;
  } catch {
    return text;
  }
}

/** A reply of another shape, such as a proxy's page, leaves it unknown what Gitea did. */
export function jsonOf<T>(reply: Reply, shape: z.ZodType<T>): T {
  const result = shape.safeParse(parse(reply));
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path.join(".");
  throw new Unavailable(
    `The answer to ${reply.call} is not what Gitea gives${field ? `, at ${field}` : ""}. Check that GITEA_URL is the server's root, and any proxy on the way.`,
  );
}

/** Gitea's own words for an error. */
export function complaintOf(reply: Reply): string {
  const message = z.object({ message: z.string() }).safeParse(parse(reply)).data?.message;
  return message?.trim().replace(/\.$/, "").slice(0, 500) || `status ${reply.status}`;
}
