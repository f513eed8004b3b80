import { z } from "zod";
import type { PullData } from "../http/shapes";
import { firstParents } from "./git-objects";
import type { Look } from "./source";

/**
 * Gitea pushes a merge to the base and only then records it. If it is killed in between, or its caller hangs up, the
 * pull request stays open for good with its change on the base. That one reads as merged, so that it is not merged again.
 */
export async function withUnrecordedMerge(look: Look, pull: PullData): Promise<PullData> {
  if (pull.merged || !pull.base.sha) return pull;
  const line = firstParents(await look.source.git.log(pull.base.sha));
  for (const { sha, parents, message } of line) {
    const subject = message.split("\n", 1).join("");
    const isIt =
      parents.length > 1
        ? parents[1] === pull.head.sha && subject.includes(`(#${pull.number}) from `)
        : subject.endsWith(`(#${pull.number})`) && (await hasSameChange(look, pull, sha));
    if (isIt) return { ...pull, state: "closed", merged: true, merge_commit_sha: sha };
  }
  return pull;
}

/** Anyone can write such a subject, so a squashed commit is known by what it changes. */
async function hasSameChange({ api }: Look, { number }: PullData, commit: string): Promise<boolean> {
  const [own, merged] = await Promise.all(
    [`/pulls/${number}.diff`, `/git/commits/${commit}.diff`].map(async (path) =>
      changesIn((await api.get(path, z.string().optional())) ?? ""),
    ),
  );
  return own !== "" && own === merged;
}

/** Without what the base's other changes move: line numbers, context, and the blobs' ids of a text file. */
function changesIn(diff: string): string {
  return diff.replace(/^index .*\n(?=--- )|^(?:@@| ).*\n/gm, "").trim();
}
