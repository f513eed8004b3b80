import { randomInt, randomUUID } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { processTag, runningProcess, tagsIn } from "../process/identity";

export type Lock = { held: true; release(): void } | { held: false; holder: number };

/**
 * Each contender leaves a file in the folder and then looks for another's, so two never both win, and the
 * file of one that died needs no racy take-over. Two that meet both step back for a random time.
 */
export async function acquireLock(folder: string, waitMs: number, signal?: AbortSignal): Promise<Lock> {
  mkdirSync(folder, { recursive: true });
  const mine = `${processTag(process.pid)}_${randomUUID()}`;
  const remove = (name: string): void => rmSync(join(folder, name), { force: true });
  const deadline = performance.now() + waitMs;
  for (;;) {
    writeFileSync(join(folder, mine), "");
    const others = tagsIn(folder).filter((name) => name !== mine);
    const holder = others.map(runningProcess).find(Boolean);
    if (!holder) {
      others.forEach(remove);
      return { held: true, release: () => remove(mine) };
    }
    remove(mine);
    if (performance.now() > deadline) return { held: false, holder };
    await sleep(randomInt(20, 200), undefined, { signal });
  }
}
