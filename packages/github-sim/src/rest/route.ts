import type { z } from "zod";
import type { Reply } from "../http/exchange";
import type { RateLimiter } from "../http/rate-limits";
import { getIssue, isPull } from "../issues/lookup";
import { resolveCommit } from "../repos/lookup";
import type { Issue, Pull, Repo } from "../state/records";
import { found, Refusal } from "../state/refusal";
import type { Scope } from "../state/scope";

export interface RestServices {
  limiter: RateLimiter;
}

export interface Call {
  scope: Scope;
  services: RestServices;
  url: URL;
  accept: string;
  query: Record<string, string | undefined>;
  param(name: string): string;
  body<T>(schema: z.ZodType<T>): T;
}
export interface RepoCall extends Call {
  repo: Repo;
}

/** Keyed by method and OpenAPI path. A parameter written `{name+}` may hold slashes. */
export type Routes<C = RepoCall> = Record<string, (call: C) => Reply>;

export const noContent: Reply = { status: 204 };

export function ok(body: unknown): Reply {
  return { status: 200, body };
}

export function created(body: unknown): Reply {
  return { status: 201, body };
}

/** One page of `items`, with `Link`. `wrap` is for the routes whose list sits inside an object. */
export function paged<T>(
  { scope, url, query }: Call,
  items: T[],
  view: (item: T) => unknown,
  wrap = (list: unknown[]): unknown => list,
): Reply {
  const size = Math.min(100, positive(query.per_page) ?? 30);
  const page = positive(query.page) ?? 1;
  const last = Math.max(1, Math.ceil(items.length / size));
  const neighbours = {
    ...(page < last && { next: page + 1, last }),
    ...(page > 1 && { prev: page - 1, first: 1 }),
  };
  const link = Object.entries(neighbours).map(([rel, number]) => {
    const search = new URLSearchParams(url.search);
    search.set("page", String(number));
    return `<${scope.origin}${url.pathname}?${search}>; rel="${rel}"`;
  });
  return {
    ...ok(wrap(items.slice((page - 1) * size, page * size).map((item) => view(item)))),
    headers: link.length > 0 ? { link: link.join(", ") } : {},
  };
}

export function issueOf({ scope, repo, param }: RepoCall): Issue {
  return getIssue(scope, repo, Number(param("issue_number")));
}

export function pullOf({ scope, repo, param }: RepoCall): Pull {
  const issue = getIssue(scope, repo, Number(param("pull_number")));
  return found(isPull(issue) ? issue : null);
}

export function commitOf({ scope, repo }: RepoCall, name: string): string {
  const sha = resolveCommit(scope, repo, name);
  if (!sha) throw new Refusal(422, `No commit found for SHA: ${name}`);
  return sha;
}

function positive(text: string | undefined): number | undefined {
  const number = parseInt(text ?? "");
  return number > 0 ? number : undefined;
}
