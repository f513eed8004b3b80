import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { makeLargeRepository } from "../stack/large-repository";
import { withRig } from "../stack/rig";
import { percentile, round } from "../statistics";
import { follow } from "./single";

const WARMING = 2;
const ISSUES = 7;

/** Label to merge of one small issue in a large repository, against the same in a tiny one. */
export async function measureLargeRepository(): Promise<object> {
  const folder = mkdtempSync(join(tmpdir(), "checkweigh-bench-large-"));
  try {
    makeLargeRepository(folder);
    const [tiny, large] = [await timesIn(undefined), await timesIn(folder)];
    return {
      largeRepoRatio: round(large.medianMs / tiny.medianMs),
      largeRepo: { tinyMs: tiny.medianMs, largeMs: large.medianMs, firstLargeMs: large.firstMs },
    };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function timesIn(from: string | undefined): Promise<{ firstMs: number; medianMs: number }> {
  return withRig({ from }, async (rig) => {
    const times = [];
    for (const issue of await rig.file(WARMING + ISSUES))
      times.push((await follow(rig, issue, times.length + 1)).mergedMs);
    return { firstMs: round(times[0] ?? 0), medianMs: percentile(times.slice(WARMING), 0.5) };
  });
}
