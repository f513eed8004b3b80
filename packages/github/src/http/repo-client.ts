import { AccessLost, Refused, Unavailable } from "@checkweigh/engine";
import { z } from "zod";
import type { Auth } from "./auth";
import type { Pace } from "./pacer";
import { Refusal } from "./refusal";
import { complaintOf, jsonOf, nextPageOf, redirectOf, type Reply } from "./reply";
import { describeCall, type Call, type Transport } from "./transport";

const RepoSummary = z.object({
  id: z.number(),
  node_id: z.string(),
  full_name: z.string(),
  clone_url: z.string(),
  default_branch: z.string(),
  has_discussions: z.boolean().optional(),
  open_issues_count: z.number(),
});
export type RepoSummary = z.infer<typeof RepoSummary>;

const MAX_REDIRECTS = 3;
const LOCKED_OUT = /suspended|SAML|IP allow list|access blocked/i;

/** One repository's calls. REST paths are relative to the repository, and follow it through a rename. */
export class RepoClient {
  private lastSummary: RepoSummary | null = null;

  constructor(
    private readonly givenName: string,
    private readonly transport: Transport,
    readonly auth: Auth,
    private readonly pace: Pace,
  ) {}

  get name(): string {
    return this.lastSummary?.full_name ?? this.givenName;
  }

  /** Read afresh, so it also proves access. Throws `AccessLost`. */
  async summary(): Promise<RepoSummary> {
    let call = this.read(this.url(""));
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const reply = await this.authorized(call, ({ status }) => status === 401 || status === 404);
      if (reply.status === 200) return (this.lastSummary = jsonOf(reply, RepoSummary));
      const location = this.transport.movedTo(reply, call.url);
      if (!location) throw this.accessLost(reply);
      call = this.read(location);
    }
    throw new Unavailable(`GitHub keeps redirecting ${describeCall(call)}.`);
  }

  /** The last summary read, which may predate a rename. Use it only for the ids and the clone URL. */
  async knownSummary(): Promise<RepoSummary> {
    return this.lastSummary ?? this.summary();
  }

  async get<T>(path: string, shape: z.ZodType<T>): Promise<T> {
    return jsonOf(await this.rest(this.read(this.url(path))), shape);
  }

  async getUser<T>(login: string, shape: z.ZodType<T>): Promise<T> {
    const url = `${this.transport.restUrl}/users/${encodeURIComponent(login)}`;
    return jsonOf(await this.rest(this.read(url)), shape);
  }

  async *pages(path: string): AsyncGenerator<Reply> {
    let url: string | null = this.url(path);
    while (url) {
      const reply = await this.rest(this.read(url));
      yield reply;
      url = nextPageOf(reply, url);
    }
  }

  async list<T>(path: string, entry: z.ZodType<T>): Promise<T[]> {
    const all: T[] = [];
    for await (const page of this.pages(path)) all.push(...jsonOf(page, z.array(entry)));
    return all;
  }

  /** For a download, which GitHub answers with a short-lived address. */
  async locate(path: string): Promise<string | null> {
    await this.summary();
    const call = this.read(this.url(path));
    return redirectOf(await this.authorized(call), call.url);
  }

  /** Markdown as HTML, as this repository's pages would show it. */
  async render(text: string): Promise<string> {
    const body = { text, mode: "gfm", context: this.name };
    const url = `${this.transport.restUrl}/markdown`;
    return (await this.rest({ method: "POST", url, body, isRead: true })).text;
  }

  /** A write counts as done only if the reply has the `shape` of GitHub's. */
  async write<T>(
    method: Call["method"],
    path: string,
    body: object | undefined,
    shape: z.ZodType<T>,
  ): Promise<T> {
    const call = { method, url: this.url(path), body, isRead: false };
    return jsonOf(await this.pace(() => this.rest(call)), shape);
  }

  async graphql(body: { query: string; variables: object }, isRead: boolean): Promise<Reply> {
    const call: Call = { method: "POST", url: this.transport.graphqlUrl, body, isRead };
    const reply = await (isRead ? this.authorized(call) : this.pace(() => this.authorized(call)));
    if (reply.status !== 200) throw new Refusal(call, reply);
    return reply;
  }

  private async rest(call: Call, hops = 0): Promise<Reply> {
    const bearer = await this.auth.bearer();
    const reply = await this.authorized(call);
    if (reply.status < 300) return reply;
    const location = this.transport.movedTo(reply, call.url);
    if (location && hops < MAX_REDIRECTS) {
      await this.refuseIfElsewhere(call, location);
      return this.rest({ ...call, url: location }, hops + 1);
    }
    // GitHub answers 404 both for what is missing and for what the credential may no longer see.
    if (reply.status === 404) {
      await this.summary();
      const renewed = bearer !== (await this.auth.bearer());
      if (renewed && hops < MAX_REDIRECTS) return this.rest(call, hops + 1);
    }
    // An installation token keeps the permissions that it was made with; the next one may have more.
    if (reply.status === 403 && !call.isRead) this.auth.discard(bearer);
    throw new Refusal(call, reply);
  }

  /** A transferred issue redirects too, and a write must not follow it into another repository. */
  private async refuseIfElsewhere(call: Call, location: string): Promise<void> {
    const { id, full_name } = await this.summary();
    const path = new URL(location).pathname.toLowerCase();
    if (path.includes(`/repositories/${id}/`) || path.includes(`/repos/${full_name.toLowerCase()}/`)) return;
    throw new Refused(`GitHub refused ${describeCall(call)}: it was transferred out of ${full_name}.`);
  }

  private async authorized(call: Call, isStale = (reply: Reply) => reply.status === 401): Promise<Reply> {
    const bearer = await this.auth.bearer();
    let reply = await this.transport.send(call, bearer);
    if (isStale(reply) && this.auth.discard(bearer)) {
      reply = await this.transport.send(call, await this.auth.bearer());
    }
    if (reply.status === 401 || (reply.status === 403 && LOCKED_OUT.test(complaintOf(reply)))) {
      throw this.accessLost(reply);
    }
    return reply;
  }

  private accessLost(reply: Reply): AccessLost {
    return new AccessLost(`Cannot reach ${this.name} on GitHub: ${complaintOf(reply)}. ${this.auth.advice}`);
  }

  private url(path: string): string {
    return `${this.transport.restUrl}/repos/${this.name}${path}`;
  }

  private read(url: string): Call {
    return { method: "GET", url, isRead: true };
  }
}

/** A branch's name as part of a path: its slashes stay. */
export function refPath(branch: string): string {
  return branch.split("/").map(encodeURIComponent).join("/");
}
