import { AccessLost, Unavailable } from "@checkweigh/engine";
import type { z } from "zod";
import { accepted, isRedirect, type Client, type Method } from "./client";
import { complaintOf, jsonOf, listOf, type Reply } from "./reply";
import { RepoData } from "./shapes";

/** Its owner and its name may each have changed. */
const MOST_RENAMES = 3;

export interface Summary extends RepoData {
  /** When Gitea answered, by its own clock. */
  readAt: number;
}

/** One repository's calls. Paths are relative to it, and follow it through a rename. */
export class RepoApi {
  /** Where Gitea says that its pages are. Behind a proxy this may differ from the address that we call. */
  publicRoot: string | null = null;

  constructor(
    readonly client: Client,
    public name: string,
  ) {}

  /** Read afresh, so it also proves access. Throws `AccessLost`. */
  async summary(): Promise<Summary> {
    let name = this.name;
    for (let renames = 0; renames <= MOST_RENAMES; renames++) {
      const reply = await this.client.send("GET", `/repos/${name}`);
      if (reply.status === 403 || reply.status === 404) {
        throw new AccessLost(
          `Cannot reach ${name} on Gitea: ${complaintOf(reply)}. Check that it exists, and that the token's account may write to it.`,
        );
      }
      // Only the name is taken from a redirect, so that the token goes to no other address.
      const moved = /\/api\/v1\/repos\/([\w.-]+\/[\w.-]+)$/.exec(reply.headers.get("location") ?? "")?.[1];
      if (!moved || moved === name) return this.remember(accepted(reply));
      name = moved;
    }
    throw new Unavailable(`Gitea keeps redirecting ${this.name}.`);
  }

  async get<T>(path: string, shape: z.ZodType<T>): Promise<T> {
    return jsonOf(await this.send("GET", path), shape);
  }

  /** Null if there is no such thing. */
  async find<T>(path: string, shape: z.ZodType<T>): Promise<T | null> {
    const reply = await this.exchange("GET", path);
    return reply.status === 404 ? null : jsonOf(accepted(reply), shape);
  }

  pages<T>(path: string, shape: z.ZodType<T[]>): AsyncGenerator<T[]> {
    return this.client.pages(path, shape, (page) => this.send("GET", page));
  }

  /** The whole list, or its first `most`. */
  async list<T>(path: string, entry: z.ZodType<T>, most = Infinity): Promise<T[]> {
    const all: T[] = [];
    for await (const page of this.pages(path, listOf(entry))) if (all.push(...page) >= most) break;
    return all.slice(0, most);
  }

  /** A write counts as done only if the reply has the `shape` of Gitea's. */
  async write<T>(method: Method, path: string, body: object | undefined, shape: z.ZodType<T>): Promise<T> {
    return jsonOf(await this.send(method, path, body), shape);
  }

  private async send(method: Method, path: string, body?: object): Promise<Reply> {
    return accepted(await this.exchange(method, path, body));
  }

  private async exchange(method: Method, path: string, body?: object): Promise<Reply> {
    const { name } = this;
    const reply = await this.client.send(method, `/repos/${name}${path}`, body);
    // Gitea answers 404 both for what is missing and for what the token may no longer see.
    if (isRedirect(reply) || reply.status === 403 || reply.status === 404) await this.summary();
    // A redirected write has had no effect.
    return isRedirect(reply) && this.name !== name ? this.exchange(method, path, body) : reply;
  }

  private remember(reply: Reply): Summary {
    const repo = jsonOf(reply, RepoData);
    this.name = repo.full_name;
    this.publicRoot = repo.html_url.slice(0, -repo.full_name.length - 1);
    return { ...repo, readAt: Date.parse(reply.headers.get("date") ?? "") || Date.now() };
  }
}

/** A branch's name as part of a path: its slashes stay. */
export function branchPath(name: string): string {
  return name.replace(/[^/]+/g, encodeURIComponent);
}
