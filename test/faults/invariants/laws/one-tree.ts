import type { Step } from "@checkweigh/domain";
import { changedPaths, treeOf } from "../../ports/git";
import { MAIN } from "../../ports/github/hub";
import { MOVED_DOCS } from "../../world/base";
import type { World } from "../../world/world";
import { basesFor, basesForQueue, isHeldInQueue } from "../bases";

const LAW = "one-tree";

/** The tree that was tested is the one pushed. The change that was graded and shown is the one that merges. */
export function watchOneTree(world: World): void {
  const { hub, setup } = world;
  const { commits } = hub;
  const green = new Set<string>();
  const purged = new Set<string>();
  /** By step: the change as a person saw it, or else as it was when the gate let it through. */
  const shown = new Map<string, { change: string; to: "person" | "gate" }>();

  /** Each path that merging `head` would change, with what it would then hold. */
  function changeOf(base: string, head: string): string {
    const { files } = commits.merge(base, head);
    return JSON.stringify(changedPaths(commits.files(base), files).map((path) => [path, files[path]]));
  }

  function show({ id, plan: { change } }: Step, to: "person" | "gate"): void {
    if (change && !shown.has(id)) shown.set(id, { change: changeOf(change.base, change.head), to });
  }

  world.on("tested", ({ tree, passed }) => passed && green.add(tree));
  world.on("purged", (path) => purged.add(path));
  /** The items that had compared their branch with its base before any force-push. */
  const sawHistory = new Set<number>();
  world.on(
    "event",
    ({ event, after }) =>
      event.type === "branch.baseSeen" && purged.size === 0 && sawHistory.add(after.key.number),
  );
  world.on("approving", (step) => show(step, "person"));
  const byComment = new Map<string, Step>();
  world.on("approvingByComment", (step) => byComment.set(step.plan.hash, step));
  world.on("event", ({ event, before, after: { step } }) => {
    const commented = event.type === "inbox.answered" && event.by && step && byComment.get(step.plan.hash);
    if (commented) show({ ...commented, id: step.id }, "person");
    if (event.type === "step.cleared" && step) show(step, "gate");
    if (event.type === "step.superseded" && before.step?.status === "approved")
      world.reached.add("askedAgain");
  });

  world.on("arriving", ({ method, args: [branch, , to], command }) => {
    const isPush = command?.step.plan.commands[command.index]?.kind === "git.push";
    if (method === "moveBranch" && isPush && setup.hasTests && !green.has(commits.commit(String(to)).tree))
      world.fail(LAW, `The tree that is pushed to ${String(branch)} has not passed the tests.`);
  });

  world.on("merging", ({ pull: { number, head, headSha, base: onto, author }, command, by }) => {
    if (by === "queue" && (world.isDisconnected || isHeldInQueue(world, command))) return;
    const bases = by === "queue" ? basesForQueue(world, command, onto) : basesFor(world, command, onto);
    const seen = shown.get(command?.step.id ?? "");
    const change = changeOf(hub.site.branches[onto] ?? "", headSha);
    if (!bases.some((base) => changeOf(base, headSha) === seen?.change))
      world.fail(LAW, `#${number} merges ${change}, and the ${seen?.to} saw ${seen?.change}.`);

    // A stated limit: what left the base before a pull request was adopted looks like its author's own work.
    const isKnown = onto === MAIN && (author.isViewer || sawHistory.has(number));
    for (const path of isKnown ? purged : []) {
      const returns = (base: string): boolean =>
        !(path in commits.files(base)) && path in commits.merge(base, headSha).files;
      if (seen?.to !== "person" && bases.every(returns))
        world.fail(LAW, `#${number} brings back ${path}, which a force-push removed, and nobody was asked.`);
      world.reached.add("mergedAfterRewrite");
    }

    // The queue tests what it merges itself.
    const { tree } = commits.commit(headSha);
    const isTested = (base: string): boolean => treeOf(commits.merge(base, headSha).files) === tree;
    if (head.startsWith("train/") && by === "checkweigh" && !bases.some(isTested))
      world.fail(LAW, `The train #${number} merges into another tree than its checks ran on.`);

    if (head.startsWith("train/")) world.reached.add("trainMerged");
    if (by === "queue") world.reached.add("queueMerged");
    if (change.includes(MOVED_DOCS)) world.reached.add("mergedIntoMovedFile");
  });
}
