import { hasRole, type Role } from "@checkweigh/domain";
import {
  Refused,
  Unavailable,
  type Audit,
  type Operations,
  type Maintenance,
  type Queries,
  type Settings,
  type Setup,
  type Store,
  type Trouble,
} from "@checkweigh/engine";
import { initTRPC, TRPCError, type TRPCProcedureBuilder, type TRPCUnsetMarker } from "@trpc/server";
import { ZodError } from "zod";
import type { Auth } from "../auth/auth";
import type { Person } from "../auth/people";
import { describeBadInput } from "./bad-input";

export interface Services {
  store: Audit &
    Queries &
    Pick<Store, "history" | "load" | "repos" | "unfinishedItems" | "workers"> &
    Pick<Maintenance, "secretNames">;
  operations: Operations;
  setup: Setup;
  troubles(): Promise<Trouble[]>;
  auth: Auth;
  settings: Pick<Settings, "CHECKWEIGH_URL" | "TEMPORAL_UI_URL" | "TEMPORAL_NAMESPACE" | "forge">;
}

export interface Context extends Services {
  person: Person | null;
  /** The same for every sending of one request. See `once`. */
  requestKey?: string | null;
}

interface Meta {
  role: Role;
}

const trpc = initTRPC
  .context<Context>()
  .meta<Meta>()
  .create({
    isDev: false,
    sse: { ping: { enabled: true, intervalMs: 15_000 }, client: { reconnectAfterInactivityMs: 40_000 } },
    errorFormatter: ({ shape, error }) => {
      const { field, message } = explain(error);
      return { ...shape, message, data: { ...shape.data, field } };
    },
  });

export const router = trpc.router;

type Unset = TRPCUnsetMarker;
type Procedure = TRPCProcedureBuilder<Context, Meta, { person: Person }, Unset, Unset, Unset, Unset, false>;

/** The only way to make a procedure, so each one names the least role that may call it. */
export function procedure(role: Role): Procedure {
  return trpc.procedure.meta({ role }).use(async ({ ctx: { person }, next }) => {
    if (!person) throw new TRPCError({ code: "UNAUTHORIZED", message: "Sign in first." });
    if (!hasRole(person.role, role)) {
      throw new TRPCError({
        code: "FORBIDDEN",
        message: `This needs the ${role} role, and yours is ${person.role}.`,
      });
    }
    const result = await next({ ctx: { person } });
    const cause = result.ok ? null : result.error.cause;
    if (cause instanceof Refused) throw new TRPCError({ code: "BAD_REQUEST", cause });
    if (cause instanceof Unavailable) throw new TRPCError({ code: "SERVICE_UNAVAILABLE", cause });
    return result;
  });
}

export function found<Row>(row: Row | null | undefined, name: string): Row {
  if (row === null || row === undefined)
    throw new TRPCError({ code: "NOT_FOUND", message: `Checkweigh has no ${name}.` });
  return row;
}

function explain({ code, cause, message }: TRPCError): { field: string | null; message: string } {
  if (code === "INTERNAL_SERVER_ERROR")
    return { field: null, message: "The server failed. The web app's log has the cause." };
  return cause instanceof ZodError ? describeBadInput(cause) : { field: null, message };
}
