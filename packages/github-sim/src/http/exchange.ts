import type { IncomingHttpHeaders } from "node:http";
import type { Refusal } from "../state/refusal";
import type { Scope } from "../state/scope";

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  /** A Buffer is sent as it is, anything else as JSON. */
  body?: unknown;
}

export interface Incoming {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  raw: Buffer;
}

/** A request, as faults and listeners see it. */
export interface SimRequest {
  method: string;
  /** Without `/api/v3` and the query string. */
  path: string;
  query: Record<string, string>;
  /** `POST /repos/{owner}/{repo}/issues`, `graphql NAME`, `git push`, `git fetch` or `lfs batch`, say. */
  route: string;
  login: string;
  /** The JSON body; `{query, variables}` for GraphQL; `{updates: [{ref, before, after}]}` for a push. */
  body: Record<string, unknown>;
  isWrite: boolean;
  /** A GraphQL request's operation name and top-level fields. */
  graphql?: string[];
  git?: "push" | "fetch";
}

export interface Exchange extends SimRequest {
  status: number;
  /** The reply's JSON, if it has any. */
  reply: unknown;
}

/** A request that has been understood, and has had no effect yet. */
export interface Operation {
  request: SimRequest;
  /** The primary rate limit that it draws on. */
  quota: "core" | "graphql" | null;
  /** Slow work that changes no state, done before the transaction. */
  prepare?(): Promise<void>;
  perform(scope: Scope): Reply;
}

export function refusalReply({ status, message, errors, headers }: Refusal): Reply {
  const body = {
    message,
    errors,
    url: headers.location,
    documentation_url: "https://docs.github.com/rest",
    status: String(status),
  };
  return { status, headers, body };
}

export function textReply(content: string | Buffer, type = "text/plain; charset=utf-8"): Reply {
  return {
    status: 200,
    headers: { "content-type": type, "x-content-type-options": "nosniff" },
    body: Buffer.from(content),
  };
}
