import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, realpath, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { removeFolder } from "../../launch/scratch";
import { parseJson } from "../../output/result";
import type { SessionTotals } from "../usage/meter";

/** One CLI's sessions in one worktree. */
export interface Sessions {
  /** The CLI's own files. A run sees those of no other worktree. */
  folder: string;
  /** What the session had used when its last run ended, or null if it never ran here. */
  recall(session: string): Promise<SessionTotals | null>;
  remember(session: string, totals: SessionTotals): Promise<void>;
}

const Totals = z.record(z.string(), z.number());

/** An id goes into a file name and a command line. */
export function isSessionId(id: string | null): id is string {
  return id !== null && /^[0-9a-z][\w-]{0,99}$/i.test(id);
}

export async function openSessions(stateDir: string, worktree: string, kind: string): Promise<Sessions> {
  const root = join(stateDir, "sessions", createHash("sha256").update(worktree).digest("hex").slice(0, 16));
  await mkdir(join(root, kind), { recursive: true, mode: 0o700 });
  await writeFile(join(root, "worktree"), worktree);
  const totalsPath = (session: string) => join(root, `${kind}-${session}.json`);
  return {
    folder: await realpath(join(root, kind)),
    recall: async (session) =>
      Totals.safeParse(parseJson(await readFile(totalsPath(session), "utf8").catch(() => ""))).data ?? null,
    // If the folder was collected meanwhile, the next run starts afresh.
    remember: (session, totals) =>
      writeFile(totalsPath(session), JSON.stringify(totals)).catch(() => undefined),
  };
}

/** Removes the sessions of worktrees that are gone. */
export async function collectSessions(stateDir: string): Promise<void> {
  for (const name of await readdir(join(stateDir, "sessions")).catch(() => [])) {
    const root = join(stateDir, "sessions", name);
    const worktree = await readFile(join(root, "worktree"), "utf8").catch(() => "");
    if (worktree && !existsSync(worktree)) await removeFolder(root);
  }
}
