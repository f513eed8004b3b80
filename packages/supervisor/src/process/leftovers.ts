import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { processTag, runningProcess, sendSignal, tagsIn } from "./identity";

/** Notes a child in the data folder for `endLeftovers`. Returns the way to strike it out. */
export function recordProcess(dir: string, pid: number, stopSignal: NodeJS.Signals): () => void {
  mkdirSync(join(dir, "run"), { recursive: true, mode: 0o700 });
  const path = join(dir, "run", processTag(pid));
  writeFileSync(path, stopSignal);
  return () => rmSync(path, { force: true });
}

/** Ends the children that an earlier start left. The caller must hold the folder's lock. */
export async function endLeftovers(dir: string): Promise<void> {
  const records = join(dir, "run");
  mkdirSync(records, { recursive: true, mode: 0o700 });
  await Promise.all(
    tagsIn(records).map(async (tag) => {
      const path = join(records, tag);
      const polite = readFileSync(path, "utf8") as NodeJS.Signals;
      for (const signal of [polite, "SIGKILL"] as const) {
        const pid = runningProcess(tag);
        if (pid) sendSignal(-pid, signal);
        for (let tries = 0; tries < 100 && runningProcess(tag); tries++) await sleep(50);
      }
      rmSync(path, { force: true });
    }),
  );
}
