import { Unavailable } from "@checkweigh/engine";
import { z } from "zod";

export interface Reply {
  status: number;
  headers: Headers;
  text: string;
}

/**
 * Reads a successful reply. A proxy's page, an empty body or other JSON says nothing of what GitHub did, so the
 * result is unknown. `shape` names only the fields that are used.
 */
export function jsonOf<T>(reply: Reply, shape: z.ZodType<T>): T {
  let json: unknown;
  try {
    json = JSON.parse(reply.text || "null");
  } catch {
    throw unusable(reply, "not JSON");
  }
  return shaped(reply, json, shape);
}

/** As `jsonOf`, for a part of the reply's JSON. */
export function shaped<T>(reply: Reply, part: unknown, shape: z.ZodType<T>): T {
  const { success, data, error } = shape.safeParse(part);
  if (success) return data;
  const field = error.issues[0]?.path.join(".");
  throw unusable(reply, reply.text ? `not of the expected shape${field ? ` at ${field}` : ""}` : "empty");
}

function unusable({ status }: Reply, what: string): Unavailable {
  return new Unavailable(
    `GitHub's answer, with status ${status}, was ${what}. Check that GITHUB_API_URL is the API's address, and any proxy on the way.`,
  );
}

/** An issue or a pull request. */
export const Numbered = z.object({ number: z.number() });

const Detail = z.union([
  z.string(),
  z.object({ message: z.string() }).transform(({ message }) => message),
  z.object({ field: z.string(), code: z.string() }).transform(({ field, code }) => `${field} is ${code}`),
]);
const Complaint = z.object({ message: z.string(), errors: z.array(Detail.catch("")).catch([]) });

/** GitHub's own words for an error. */
export function complaintOf(reply: Reply): string {
  try {
    const { message, errors } = Complaint.parse(JSON.parse(reply.text));
    return [message, ...errors].filter(Boolean).join(": ").replace(/\.$/, "");
  } catch {
    return `status ${reply.status}`;
  }
}

/**
 * The address that was asked, with the query of the reply's `Link`. Behind a proxy, `Link` names the server's own
 * origin and path, which we may not be able to reach and must not send the credential to.
 */
export function nextPageOf(reply: Reply, asked: string): string | null {
  const link = reply.headers.get("link")?.match(/<([^<>]+)>;\s*rel="next"/)?.[1];
  if (!link) return null;
  const next = new URL(asked);
  next.search = URL.parse(link, asked)?.search ?? next.search;
  if (next.search !== new URL(asked).search) return next.href;
  throw new Unavailable(`GitHub's link to the next page of ${next.pathname} leads to the same page.`);
}

export function redirectOf(reply: Reply, from: string): string | null {
  const location = reply.headers.get("location");
  return location && [301, 302, 307, 308].includes(reply.status) ? new URL(location, from).href : null;
}

/** By GitHub's clock, which is the one that stamps `updated_at`. */
export function answeredAt(reply: Reply): number {
  return Date.parse(reply.headers.get("date") ?? "") || Date.now();
}
