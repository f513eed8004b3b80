import { migrationsOf, pendingAmong, withConnection } from "@checkweigh/supervisor";
import type { Environment } from "../stack/environment";
import { layout } from "../stack/layout";
import { UsageError } from "../usage-error";

/** For the commands that embed nothing, and so have no value of their own for these. */
export function requireVariables<Name extends string>(env: Environment, names: Name[]): Record<Name, string> {
  const missing = names.filter((name) => !env[name]?.trim());
  if (missing.length > 0)
    throw new UsageError(`Set ${missing.join(", ")}. All processes of one Checkweigh need the same values.`);
  return env as Record<Name, string>;
}

export async function requireMigrated(url: string): Promise<void> {
  const pending = pendingAmong(await withConnection(url, migrationsOf), layout.migrations);
  if (pending.length > 0)
    throw new Error("The database is not migrated to this version. Run `checkweigh migrate`.");
}

/** Makes these this process's variables, for the program that it is about to load. */
export function adopt(env: Environment): void {
  Object.assign(process.env, env, { NEXT_TELEMETRY_DISABLED: "1", DO_NOT_TRACK: "1" });
}
