import { openAsBlob } from "node:fs";
import { MINUTE } from "@checkweigh/domain";
import { messageOf, Refused, Unavailable, type Remote } from "@checkweigh/engine";
import { fetchOutbound } from "@checkweigh/outbound";
import { z } from "zod";
import { withoutCredential } from "../git/remote";
import { withoutUser } from "../sources/address";
import type { Pointer } from "./store";

const MEDIA_TYPE = "application/vnd.git-lfs+json";
const JSON_HEADERS = { accept: MEDIA_TYPE, "content-type": MEDIA_TYPE };
const TIMEOUT_MS = 10 * MINUTE;
/** Not 507 or 509, with which a server says that a quota is used up. */
const PASSING = [408, 429, 500, 502, 503, 504];
/** GitHub takes no larger batch. */
export const BATCH_SIZE = 100;

const Action = z.object({
  href: z.url({ protocol: /^https?$/ }),
  header: z.record(z.string(), z.string()).nullish(),
});
type Action = z.infer<typeof Action>;

const Answer = z.object({
  oid: z.string(),
  actions: z.object({ download: Action, upload: Action, verify: Action }).partial().nullish(),
  error: z.object({ message: z.string() }).nullish(),
});
export type Answer = z.infer<typeof Answer>;

/**
 * The batch API with the basic transfer. git-lfs is not used for this, since it carries a credential across a redirect
 * within a host. Here the credential goes to the batch address alone; a transfer gets the headers that the server names.
 */
export class LfsServer {
  constructor(private readonly endpoint: Remote) {}

  async batch(operation: "download" | "upload", pointers: Pointer[]): Promise<Map<string, Answer>> {
    const url = new URL(`${this.endpoint.url.replace(/\/$/, "")}/objects/batch`);
    const user = url.username && `Basic ${btoa(decodeURIComponent(`${url.username}:${url.password}`))}`;
    const authorization = this.endpoint.authorization || user;
    const objects = pointers.map(({ oid, size }) => ({ oid, size }));
    const response = await this.send(withoutUser(url.href), {
      method: "POST",
      headers: { ...JSON_HEADERS, ...(authorization && { authorization }) },
      body: JSON.stringify({ operation, transfers: ["basic"], objects }),
      redirect: authorization ? "manual" : "follow",
    });
    const { data } = z
      .object({ objects: z.array(Answer) })
      .safeParse(await response.json().catch(() => null));
    if (!data) throw new Unavailable(this.says("gave a reply that is not a batch of objects."));
    return new Map(data.objects.map((answer) => [answer.oid, answer]));
  }

  async *download({ href, header }: Action): AsyncGenerator<Uint8Array> {
    const { body } = await this.send(href, { headers: { ...header } });
    try {
      if (body) yield* body;
    } catch (error) {
      throw new Unavailable(this.says(`broke off a download: ${messageOf(error)}`));
    }
  }

  async upload({ oid, size }: Pointer, file: string, upload: Action, verify?: Action): Promise<void> {
    const body = await openAsBlob(file, { type: "application/octet-stream" });
    await this.post(upload, { method: "PUT", body });
    if (verify)
      await this.post(verify, { method: "POST", body: JSON.stringify({ oid, size }) }, JSON_HEADERS);
  }

  private async post({ href, header }: Action, request: RequestInit, usual = {}): Promise<void> {
    const headers = new Headers(usual);
    for (const [name, value] of Object.entries(header ?? {})) headers.set(name, value);
    await (await this.send(href, { ...request, headers, redirect: "manual" })).body?.cancel();
  }

  private async send(url: string, request: RequestInit): Promise<Response> {
    const response = await fetchOutbound(url, { ...request, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
      (error: Error) => {
        throw new Unavailable(this.says(`did not answer: ${messageOf(error.cause ?? error)}`));
      },
    );
    if (response.ok) return response;
    const { status } = response;
    const text = withoutCredential(await response.text().catch(() => ""), this.endpoint).slice(0, 300);
    const Failure = PASSING.includes(status) ? Unavailable : Refused;
    throw new Failure(this.says(`answered ${status}${status < 400 ? ", a redirect" : ""}. ${text}`.trim()));
  }

  private says(what: string): string {
    return `The Git LFS server ${withoutUser(this.endpoint.url)} ${what}`;
  }
}
