import { Unavailable } from "@checkweigh/engine";
import { z } from "zod";

export interface Reply {
  status: number;
  headers: Headers;
  text: string;
}

/** The shape is GitHub's published one; the tests hold both sides to it. */
export function jsonOf<T>(reply: Reply): T {
  try {
    return JSON.parse(reply.text) as T;
  } catch {
    throw new Unavailable("GitHub's answer was not JSON. Check that GITHUB_API_URL is the API's address.");
  }
}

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
