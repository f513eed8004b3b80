import { Unavailable } from "@checkweigh/engine";
import type { Mirror } from "../mirror/mirror";
import { asMerged } from "./as-merged";

const MAX_SHOWN_BYTES = 1_000_000;
const CUT_NOTICE = "\\ The diff is cut here, at 1 MB.\n";

export async function showDiff(mirror: Mirror, base: string, head: string): Promise<string> {
  const { from, to } = await asMerged(mirror, base, head);
  const args = ["diff-tree", "-r", "-p", "-M", from, to];
  const { exitCode, stdout, stderr, isCut } = await mirror.try(args, { maxBytes: MAX_SHOWN_BYTES });
  if (isCut) {
    const lastLineEnd = stdout.lastIndexOf("\n", MAX_SHOWN_BYTES - CUT_NOTICE.length - 1);
    return stdout.toString("utf8", 0, lastLineEnd + 1) + CUT_NOTICE;
  }
  if (exitCode !== 0) throw new Unavailable(`git diff-tree failed: ${stderr}`);
  return stdout.toString();
}
