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

export function nextLink(reply: Reply): string | null {
  return reply.headers.get("link")?.match(/<([^>]+)>;\s*rel="next"/)?.[1] ?? null;
}

export function redirectOf(reply: Reply, from: string): string | null {
  const location = reply.headers.get("location");
  return location && [301, 302, 307, 308].includes(reply.status) ? new URL(location, from).href : null;
}

/** By GitHub's clock, which is the one that stamps `updated_at`. */
export function answeredAt(reply: Reply): number {
  return Date.parse(reply.headers.get("date") ?? "") || Date.now();
}
