import type { Role } from "@checkweigh/domain";
import type {
  Audit,
  AuditNote,
  Operations,
  Maintenance,
  PersonActor,
  Queries,
  Setup,
  Store,
} from "@checkweigh/engine";
import type { z } from "zod";

export interface V1Options {
  store: Queries & Maintenance & Pick<Store, "history" | "repos" | "load" | "unfinishedItems">;
  operations: Operations;
  setup: Pick<Setup, "connect">;
  audit?: Audit["audit"];
  /** Null for the signed-out. */
  authenticate: (request: Request) => Promise<PersonActor | null>;
}

export interface Call extends V1Options {
  actor: PersonActor;
  request: Request;
  /** The OpenAPI document of all routes. */
  openApi: () => Record<string, unknown>;
}

export interface Route<
  Params = unknown,
  Query = unknown,
  Body = unknown,
  Output extends z.ZodType = z.ZodType,
> {
  /** OpenAPI's `operationId`. */
  name: string;
  method: "GET" | "POST" | "PUT" | "DELETE";
  path: string;
  role: Role;
  summary: string;
  params?: z.ZodType<Params>;
  query?: z.ZodType<Query>;
  body?: z.ZodType<Body>;
  /** The media type of a body that the handler reads itself. */
  consumes?: string;
  /** The media type of a streamed reply, of which `output` is one record. */
  produces?: string;
  output: Output;
  /** For the audit page, where the event log will not show the call. */
  audited?(params: Params): Omit<AuditNote, "actor">;
  handle(
    call: Call,
    input: { params: Params; query: Query; body: Body },
  ): Promise<z.input<Output> | Response>;
}

export function route<Params, Query, Body, Output extends z.ZodType>(
  definition: Route<Params, Query, Body, Output>,
): Route {
  return definition;
}
