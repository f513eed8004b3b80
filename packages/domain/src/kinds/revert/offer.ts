import { failuresIn } from "../../delivery/base-checks";
import type { Move, OpenPull } from "../../delivery/candidate";
import { list } from "../../delivery/check-wording";
import { planDelivery } from "../../delivery/machine";
import { objectionsOnPull } from "../../delivery/own-pull";
import { requireSigning } from "../../delivery/signing";
import { stuck } from "../../item/plan/plan";
import { waitForGitHub } from "../../item/plan/waits";
import { itemUrl } from "../../item/url";
import { short } from "../../rules/commands/fields";
import { paragraphs } from "../../rules/prompts/parts";
import type { Finding } from "../../rules/risk/risk";
import type { PullRequest } from "../../words/snapshot/pull";
import type { Base } from "../../words/snapshot/repository";
import { inertInCommit, wrap } from "../../words/text/commit-text";
import { clip, neutralise, oneLine } from "../../words/text/neutralise";
import { revertStep, type RevertInput } from "./snapshot";
import { revertBranch, type Culprit, type RevertDecision } from "./work";

export function openPullOf(input: RevertInput, pull: PullRequest): OpenPull {
  const { delivery, pushed } = input.state.work;
  const since = pushed?.at ?? input.now;
  const objections = objectionsOnPull(input);
  return { ...input, pull, delivery, takesCommits: false, since, objections, carriedRemarks: [] };
}

/** Puts the revert on a branch with a pull request, and hands that to delivery. */
export function planOffer(input: RevertInput, culprit: Culprit, base: Base): RevertDecision {
  const { branch, pull, comparison, line, repository, undone } = input.snapshot;
  const { pushed } = input.state.work;
  if (!branch || !pull || !pushed) return planBuild(input, culprit, base);
  if (!comparison) return waitForGitHub(input, "The revert has yet to be compared with its base.");

  // What a person has pushed to the branch is never replaced.
  const mayRebuild = comparison.behind > 0 && branch.head.tree === pushed.tree;
  const mustCatchUp = !base.rules.mergeQueue && (base.rules.requireUpToDate || pull.mergeState === "behind");
  const hasConflicts = comparison.conflicts.length > 0;
  // Once a force-push has replaced the culprit's commit, merging this branch no longer undoes it.
  if (mayRebuild && (mustCatchUp || hasConflicts || !undone)) return planBuild(input, culprit, base);
  if (hasConflicts) return conflicted(culprit, comparison.conflicts);

  const next = planDelivery({
    ...openPullOf(input, pull),
    ...{ branch, comparison, base },
    provenance: { adoptedFrom: null, base: base.name === repository.defaultBranch ? null : base.name },
    mendsBase: true,
    proof: null,
    owedChecks: [],
    excusedChecks: failuresIn(line).flatMap(({ name }) => (culprit.checks.includes(name) ? [] : name)),
    cautions: [evidenceOf(culprit)],
    goal: "merge",
  });
  return next.kind === "repair" && mayRebuild
    ? planBuild(input, culprit, base)
    : follow(input, culprit, next);
}

/** Does what delivery asks. No agent mends a revert: one that is red goes to a person. */
export function follow(input: RevertInput, culprit: Culprit, next: Move): RevertDecision {
  const { merge, checks } = culprit;
  switch (next.kind) {
    case "repair": {
      const failed = clip(oneLine(next.feedback.map(({ text }) => text).join(" ")), 500);
      return stuck(
        "rules",
        `The revert of #${merge.pull} fails its own checks, so it is not offered. Mend ${merge.base} by hand, or push a fix to #${input.snapshot.pull?.number}. What failed: ${failed}`,
      );
    }
    case "green":
      throw new Error("Delivery stopped at green checks, though it was asked for a merge.");
    case "step":
      return revertStep(input, next.draft);
    case "merge":
      return revertStep(input, {
        ...next.draft,
        summary: `Revert #${merge.pull}, which turned ${list(checks)} red. ${next.draft.summary}`,
        notes: merge.issues.map(({ issue, pull }) =>
          issue === pull
            ? `The author of #${pull} is then told why.`
            : `#${issue} then reopens, and goes back to an agent.`,
        ),
      });
    default:
      return next;
  }
}

/** High whatever the merge rules say, since a plan's risk is the highest of its findings'. */
function evidenceOf({ merge, from, checks, failedTwice }: Culprit): Finding {
  const again = failedTwice
    ? "It failed again on a second try."
    : "It could not be run again, so a flake is not ruled out.";
  const message = `${list(checks)} passed on ${merge.base} at ${short(from)}, and failed at ${short(merge.commit)}, the merge of #${merge.pull}. ${again}`;
  return { code: "revert", risk: "high", message };
}

function conflicted({ merge, checks }: Culprit, files: string[]): RevertDecision {
  return stuck(
    "rules",
    `#${merge.pull} turned ${list(checks)} red on ${merge.base}, and its revert conflicts with later changes in ${clip(list(files), 500)}. Mend ${merge.base} by hand.`,
  );
}

/** The push is not graded, since it only puts back what the base has held. The merge is. */
function planBuild(input: RevertInput, culprit: Culprit, base: Base): RevertDecision {
  const { snapshot, state, capacity } = input;
  const { branch, pull, undone, repository } = snapshot;
  const { merge, from } = culprit;
  if (!undone)
    return stuck("rules", `The merge of #${merge.pull} is no longer on ${base.name}, which is still red.`);
  if (undone.conflicts.length > 0) return conflicted(culprit, undone.conflicts);
  if (undone.isEmpty)
    return stuck("rules", `#${merge.pull} has been undone on ${base.name} already, which has yet to pass.`);
  const unsigned = requireSigning(input, base);
  if (unsigned) return unsigned;

  const name = revertBranch(state);
  const title = `revert: undo #${merge.pull}`;
  const { message: evidence } = evidenceOf(culprit);
  const isPushed = branch?.head.tree === undone.tree && branch.head.parents[0] === base.sha;
  const body = paragraphs(
    neutralise(`This undoes #${merge.pull}: ${clip(merge.title, 200)}`, { becomesCommit: true }),
    neutralise(evidence, { becomesCommit: true }),
    `[Receipts for every step](${itemUrl(capacity.dashboardUrl, state.key)})`,
  );
  return revertStep(input, {
    transition: "buildRevert",
    summary: `Prepare the revert of #${merge.pull}`,
    commands: [
      !isPushed && {
        kind: "git.pushRevert",
        ...{ branch: name, replaces: branch?.head.sha ?? null, base: base.sha, tree: undone.tree },
        ...{ from, to: merge.commit },
        message: paragraphs(title, wrap(inertInCommit(oneLine(evidence)))),
        mustSign: base.rules.requireSignatures,
        ...(repository.signsOff && { signsOff: true }),
      },
      !pull && { kind: "github.openPull", head: name, base: base.name, title, body, draft: false },
    ],
    facts: [
      { type: "revert.pushed", tree: undone.tree },
      { type: "item.moved", stage: "landed" },
    ],
  });
}
