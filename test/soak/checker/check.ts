import { History } from "./history";
import { breachesOfItem } from "./items";
import { readLog } from "./log";
import { breachesOf, explain, type Breach, type Merge } from "./merges";

export interface Finding {
  subject: string;
  /** Empty if it passed. */
  breaches: Breach[];
}

/**
 * Judges every merge and every item against the five laws. `mirrors` gives the folder of each repository's mirror.
 * Nobody may have merged a pull request by hand.
 */
export async function check(logFile: string, mirrors: Record<string, string>): Promise<Finding[]> {
  const log = await readLog(logFile);
  const findings: Finding[] = [];
  const merges: Merge[] = [];
  for (const [repo, folder] of Object.entries(mirrors)) {
    const history = new History(folder);
    for (const merged of history.merges()) {
      const merge = explain(log, repo, history, merged);
      if (merge) merges.push(merge);
      const breaches: Breach[] = merge
        ? breachesOf(merge)
        : [["nothing-is-silent", "no step in the log sent it"]];
      findings.push({ subject: `The merge of ${repo}#${merged.pull}`, breaches });
    }
  }
  for (const stream of log.streams.keys())
    if (/^(issue|train):/.test(stream))
      findings.push({ subject: stream, breaches: breachesOfItem(log, stream, merges) });
  return findings;
}
