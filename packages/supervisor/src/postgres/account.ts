import { execFileSync } from "node:child_process";

export interface Account {
  uid: number;
  gid: number;
}

/** Postgres refuses to run as root, so root runs it as `nobody`. Anyone else runs it as themselves. */
export function postgresAccount(): Account | undefined {
  if (process.getuid?.() !== 0) return undefined;
  // macOS prints this id unsigned, and Node takes it signed.
  const id = (flag: string): number => Number(execFileSync("/usr/bin/id", [flag, "nobody"])) | 0;
  return { uid: id("-u"), gid: id("-g") };
}
