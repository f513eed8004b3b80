import type { Database } from "../state/database";
import type { SimRequest } from "./exchange";

export interface Failure {
  status: number;
  message?: string;
  headers?: Record<string, string>;
}

export interface Fault {
  method?: string;
  /** Without `/api/v3`. In a string, `*` or `{name}` stands for one segment and `**` for any number. */
  path?: string | RegExp;
  /** An operation's name or a top-level field, such as a mutation. */
  graphql?: string;
  git?: "push" | "fetch";
  login?: string;
  when?: (request: SimRequest) => boolean;
  /** How many matching requests it affects: 1 by default, `Infinity` until removed. */
  times?: number;
  /**
   * `drop` replies as if the write were done and keeps nothing. `loseReply` does the work and closes the socket.
   * `stale` answers reads from the state at the moment of injection. A failure refuses before any effect.
   */
  effect?: "drop" | "loseReply" | "stale" | Failure;
  before?: (request: SimRequest) => unknown;
  /** Awaited after the effect and before the reply. */
  after?: (request: SimRequest) => unknown;
}

export interface InjectedFault {
  readonly hits: number;
  remove(): void;
}

interface Armed {
  fault: Fault;
  path?: RegExp;
  hits: number;
  snapshot?: Database;
}

export class Faults {
  private readonly armed = new Set<Armed>();

  constructor(private readonly db: Database) {}

  inject(fault: Fault): InjectedFault {
    const { effect, path, before, after } = fault;
    if (
      typeof effect === "string"
        ? !["drop", "loseReply", "stale"].includes(effect)
        : !effect && !before && !after
    ) {
      throw new Error('A fault needs a hook or an effect: "drop", "loseReply", "stale" or { status }.');
    }
    const armed: Armed = {
      fault,
      hits: 0,
      path: typeof path === "string" ? pathPattern(path) : path,
      snapshot: effect === "stale" ? this.db.snapshot() : undefined,
    };
    this.armed.add(armed);
    return {
      get hits() {
        return armed.hits;
      },
      remove: () => void this.armed.delete(armed),
    };
  }

  clear(): void {
    this.armed.clear();
  }

  /** The oldest fault that matches, used up by one. */
  take(request: SimRequest): (Fault & { snapshot?: Database }) | undefined {
    const armed = [...this.armed].find((candidate) => matches(candidate, request));
    if (armed) armed.hits += 1;
    return armed && { ...armed.fault, snapshot: armed.snapshot };
  }
}

function matches({ fault, path, hits }: Armed, request: SimRequest): boolean {
  const { method, graphql, git, login, when, effect, times = 1 } = fault;
  if (hits >= times || (effect === "drop" && !request.isWrite) || (effect === "stale" && request.isWrite))
    return false;
  return (
    (!method || method.toUpperCase() === request.method) &&
    (!path || request.path.search(path) >= 0) &&
    (!graphql || Boolean(request.graphql?.includes(graphql))) &&
    (!git || git === request.git) &&
    (!login || login === request.login) &&
    (!when || when(request))
  );
}

function pathPattern(path: string): RegExp {
  const source = path.replace(/\*\*|\*|\{\w+\}|[^\w/]/g, (token) => {
    if (token === "**") return ".*";
    return token === "*" || token.length > 1 ? "[^/]*" : `\\${token}`;
  });
  return new RegExp(`^${source}$`, "i");
}
