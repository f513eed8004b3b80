import { issueId, type RevertState } from "@checkweigh/domain";
import { changedPaths } from "../ports/git";
import { REPO } from "../ports/github/hub";
import { passesOnBase } from "../world/code";
import type { World } from "../world/world";
import { basesFor, basesForQueue, isHeldInQueue } from "./bases";

/** Only a merge that was seen to turn its base red is reverted, and none goes untold. Returns the last check. */
export function watchReverts(world: World): () => void {
  const { hub, tables } = world;
  const { commits } = hub;
  const own = new Set<number>();
  const hasShown = (sha: string, status: string): boolean =>
    hub.versions.some(({ site }) => site.checks[sha]?.ci?.status === status);
  const reverts = (): RevertState[] =>
    [...world.items.values()].filter((state): state is RevertState => state.key.kind === "revert");

  world.on("event", ({ event, after }) => {
    const culprit = event.type === "revert.blamed" && (after as RevertState).work.culprit;
    if (!culprit) return;
    const { merge, from } = culprit;
    if (!hasShown(merge.commit, "failed") || !hasShown(from, "passed"))
      world.fail("only-what-was-seen", `#${merge.pull} is blamed, and ${merge.base} did not turn red there.`);
  });

  world.on("merging", ({ pull: { number, head, headSha, base }, command, by }) => {
    own.add(number);
    const culprit = reverts().find(({ key }) => head.startsWith(`revert/${key.number}-`))?.work.culprit;
    if (!culprit) return;
    world.reached.add("reverted");
    const { commit } = culprit.merge;
    const before = commits.files(commits.commit(commit).parents[0] ?? "");
    const leftOn = (tip: string): string | undefined => {
      const { files } = commits.merge(tip, headSha);
      return changedPaths(before, commits.files(commit)).find(
        (path) => path in files && files[path] === commits.files(commit)[path],
      );
    };
    const left = (by === "queue" ? basesForQueue : basesFor)(world, command, base).map(leftOn);
    if (left.every(Boolean) && !(by === "queue" && (world.isDisconnected || isHeldInQueue(world, command))))
      world.fail("one-tree", `#${number} reverts #${culprit.merge.pull}, and leaves its ${left[0]}.`);
  });

  function checkTold(): void {
    for (const { number, base, mergeCommit } of Object.values(hub.site.pulls)) {
      const tip = hub.site.branches[base] ?? "";
      if (!own.has(number) || !mergeCommit || !commits.ancestry(tip).includes(mergeCommit)) continue;
      const [parent = ""] = commits.commit(mergeCommit).parents;
      const isCause = passesOnBase(commits.files(parent)) && !passesOnBase(commits.files(mergeCommit));
      const isTold = [...tables.entries.values()].some(({ stream }) => /^(revert|repo):/.test(stream));
      // An item that is held or stopped has yet to look at its merge.
      const isUnseen = tables.unfinished().some(({ pull }) => pull === number);
      if (isCause && !passesOnBase(commits.files(tip)) && !isTold && !isUnseen)
        world.fail("nothing-is-silent", `#${number} turned ${base} red, and nobody was told.`);
    }
  }

  function checkReopened({ key, work: { culprit, merged } }: RevertState): void {
    for (const { issue } of (merged && culprit?.merge.issues) ?? []) {
      const { comments = [], labels = [] } = hub.site.issues[issue] ?? hub.site.pulls[issue] ?? {};
      if (comments.some(({ body }) => body.includes(`was reverted in #${merged?.pull}`)))
        world.reached.add("toldOfRevert");
      else if (
        !labels.includes("route:human-only") &&
        tables.entriesAbout(issue).length === 0 &&
        !world.accepted.has(issueId(REPO, issue))
      )
        world.fail("nothing-is-silent", `Revert ${key.number} undid #${issue}, which does not say so.`);
    }
  }

  return () => {
    // A stated limit: lag beyond the configured window can end a watch before the merge shows.
    if (world.setup.checksBases && !world.struck.has("longLag")) checkTold();
    reverts().forEach(checkReopened);
  };
}
