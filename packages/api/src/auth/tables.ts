import type { AuthContext } from "better-auth";

/** better-auth's access to its tables and ours. */
export type AuthTables = Pick<AuthContext, "adapter" | "internalAdapter" | "secret">;
