import type { Comparison, DiffSummary } from "@checkweigh/domain";
import { Refused, Unavailable } from "@checkweigh/engine";
import type { Mirror } from "../mirror/mirror";
import { merge } from "../mirror/trees";

const MAX_SHOWN_BYTES = 1_000_000;
const CUT_NOTICE = "\\ The diff is cut here, at 1 MB.\n";

export async function compare(
  mirror: Mirror,
  base: string,
  head: string,
  summarize: (from: string, to: string) => Promise<DiffSummary>,
): Promise<Comparison> {
  const counts = await mirror.line(["rev-list", "--left-right", "--count", `${base}...${head}`]);
  const [behind = 0, ahead = 0] = counts.split("\t").map(Number);
  if (ahead === 0) {
    return {
      mergeBase: head,
      ahead,
      behind,
      conflicts: [],
      diff: { files: [], secrets: [], conflictMarkers: [] },
    };
  }
  const mergeBase = behind === 0 ? base : await mergeBaseOf(mirror, base, head);
  const [diff, merged] = await Promise.all([
    summarize(mergeBase, head),
    behind > 0 ? merge(mirror, base, head) : null,
  ]);
  return { mergeBase, ahead, behind, conflicts: merged?.conflicts ?? [], diff };
}

export async function showDiff(mirror: Mirror, base: string, head: string): Promise<string> {
  const args = ["diff-tree", "-r", "-p", "-M", await mergeBaseOf(mirror, base, head), head];
  const { exitCode, stdout, stderr, isCut } = await mirror.try(args, { maxBytes: MAX_SHOWN_BYTES });
  if (isCut) {
    const lastLineEnd = stdout.lastIndexOf("\n", MAX_SHOWN_BYTES - CUT_NOTICE.length - 1);
    return stdout.toString("utf8", 0, lastLineEnd + 1) + CUT_NOTICE;
  }
  if (exitCode !== 0) throw new Unavailable(`git diff-tree failed: ${stderr}`);
  return stdout.toString();
}

async function mergeBaseOf(mirror: Mirror, base: string, head: string): Promise<string> {
  const { exitCode, stdout, stderr } = await mirror.try(["merge-base", base, head]);
  if (exitCode === 0) return stdout.toString().trim();
  if (exitCode !== 1) throw new Unavailable(`git merge-base failed: ${stderr}`);
  throw new Refused(
    `${head.slice(0, 7)} shares no history with ${base.slice(0, 7)}. Start the branch again from it.`,
  );
}
