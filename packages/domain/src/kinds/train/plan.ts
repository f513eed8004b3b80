import { awaitChecks } from "../../delivery/checks";
import { awaitReviews, awaitRules, mergeDraft } from "../../delivery/offer";
import { dequeueDraft, waitInQueue, whyLeaveQueue } from "../../delivery/queue";
import { describeFailure, failsOnBase, rerunDraft, waitForBase } from "../../delivery/red-checks";
import { DONE, record, stuck, wait, type Decision } from "../../item/plan/plan";
import { rejectedBefore } from "../../item/plan/rejection";
import { waitForGitHub, waitWhileParked } from "../../item/plan/waits";
import type { Finding } from "../../rules/risk/risk";
import type { PullRequest } from "../../words/snapshot/pull";
import type { Check } from "../../words/snapshot/repository";
import { counted } from "../../words/text/counted";
import { MINUTE } from "../../words/instant";
import { stopsAmong } from "../../item/slash/slash";
import { searchOf } from "./bisect";
import { planBoarding, planUpkeep } from "./board";
import { planPublish } from "./publish";
import { planSlash, slashesOf } from "./slash";
import { trainStep, type TrainInput } from "./snapshot";
import { aboard } from "./work";

/** A train writes only its own branch and pull request. Its members read its verdict and act on it themselves. */
export function planTrain(input: TrainInput): Decision {
  const { snapshot, state, policy } = input;
  const { pull, repository } = snapshot;
  const { work } = state;

  if (state.outcome) {
    // Left open, an abandoned train could be merged by mistake, long after it was tested.
    const isLeftOpen = state.outcome === "abandoned" && snapshot.branch !== null && !work.wasCalledOff;
    return isLeftOpen ? callOff(input, "it was abandoned") : DONE;
  }
  if (pull && pull.number !== work.pull) return record({ type: "train.opened", pull: pull.number });
  if (pull?.state === "merged") return arrive(input);
  if (pull?.state === "closed") return callOff(input, `#${pull.number} was closed`);
  if (pull?.isQueued) return planQueued(input, pull);
  if (pull && state.queued?.isVerified) {
    const summary = `#${pull.number} was taken out of the merge queue.`;
    return record({ type: "pull.dequeued" }, { type: "item.parked", summary, needsAttention: true });
  }
  const rejection = state.rejections.find(({ stands }) => stands);
  if (rejection) return callOff(input, `${rejection.by} rejected it`);
  const slash = planSlash(input);
  if (slash) return slash;
  if (state.parked) return waitWhileParked(state.parked);
  if (!work.members) return planBoarding(input);
  if (aboard(work).length === 0) return callOff(input, "nobody is aboard");
  const upkeep = planUpkeep(input);
  if (upkeep) return upkeep;

  const members = aboard(work);
  const search = searchOf(work, repository);
  switch (search.do) {
    case "eject": {
      const ahead = members.slice(0, search.index).map(({ issue }) => `#${issue}`);
      const detail = `The checks fail once it is added${ahead.length > 0 ? ` to ${ahead.join(", ")}` : ""}.\n\n${search.failure}`;
      return record({ type: "train.left", issue: members[search.index]?.issue ?? 0, status: "red", detail });
    }
    case "blameBase":
      if (!work.wasBaseRed) return record({ type: "train.baseRed" });
      return wait({
        reason: "base",
        summary: `The checks fail on ${repository.defaultBranch} alone.`,
        patienceMs: policy.deadlines.checks * MINUTE,
      });
    case "test":
      return planPublish(input, search.length) ?? planTrial(input, search.length === members.length);
  }
}

function planTrial(input: TrainInput, isWhole: boolean): Decision {
  const { pull, branch } = input.snapshot;
  const { pushed } = input.state.work;
  if (!pull || !pushed || pull.headSha !== branch?.head.sha)
    return waitForGitHub(input, "The pull request has not caught up with its branch.");
  const { passengers, comparison } = input.snapshot;
  const tried = aboard(input.state.work).filter(({ head }) => pushed.heads.includes(head));
  const verdict = awaitChecks(
    { ...input, pull },
    {
      since: pushed.at,
      hasHadChecks: input.state.work.trials.length > 0,
      files: comparison?.diff.files ?? [],
      owed: tried.flatMap(({ issue }) => passengers.find((one) => one.issue === issue)?.missingChecks ?? []),
    },
  );
  if (verdict.kind === "awaited") return verdict.decision;
  if (verdict.kind === "red") return planRed(input, pull, verdict.failed, pushed.heads);
  if (isWhole) return planMerge(input, pull, verdict.finding);

  const green = { type: "train.tried", trial: { heads: pushed.heads, failure: null } } as const;
  if (verdict.finding.risk === "safe") return record(green);
  // A green trial puts the blame on a later member, so a person decides whether this one counts.
  return trainStep(input, {
    transition: "acceptTrial",
    summary: `Train ${input.state.key.number}: count the trial of ${tried.map(({ issue }) => `#${issue}`).join(", ") || pull.base} as green, though its checks did not pass`,
    findings: [verdict.finding],
    restsOn: { head: pull.headSha },
    facts: [green],
  });
}

/** Nobody is ejected for a flake, or for what fails on the default branch too. */
function planRed(input: TrainInput, pull: PullRequest, failed: Check[], heads: string[]): Decision {
  const { snapshot, state } = input;
  const { rerunHead, wasBaseRed } = state.work;
  const { baseChecks } = snapshot.repository;
  const isBaseRed = failsOnBase(failed, baseChecks, wasBaseRed);
  const rerun = rerunDraft(failed);
  if (rerun && (rerunHead !== pull.headSha || (wasBaseRed && !isBaseRed))) {
    return trainStep(input, { ...rerun, facts: [{ type: "train.rerun", head: pull.headSha }] });
  }
  if (isBaseRed) return wasBaseRed ? waitForBase(input, failed) : record({ type: "train.baseRed" });
  const failure = failed.map((check) => describeFailure(check, snapshot.logs)).join("\n\n");
  return record({ type: "train.tried", trial: { heads, failure } });
}

function planMerge(input: TrainInput, pull: PullRequest, checks: Finding): Decision {
  const { repository, comparison } = input.snapshot;
  if (!comparison) return waitForGitHub(input, "The train has yet to be compared with the default branch.");
  if (pull.base !== repository.defaultBranch)
    return stuck("rules", `#${pull.number} now targets ${pull.base}, not ${repository.defaultBranch}.`);
  const candidate = { ...input, pull, comparison };
  const awaited = awaitReviews(candidate) ?? awaitRules(candidate);
  if (awaited) return awaited;
  const members = aboard(input.state.work);
  const rejected = input.snapshot.passengers.flatMap(({ issue, pull, rejectedBy }) =>
    rejectedBy && members.some((member) => member.issue === issue)
      ? [rejectedBefore(rejectedBy, `#${pull}`)]
      : [],
  );
  const draft = mergeDraft(candidate, input.snapshot.branch?.name ?? "", checks, rejected);
  return trainStep(input, {
    ...draft,
    summary: `Train ${input.state.key.number}, with ${counted(members.length, "issue")}: ${draft.summary}`,
    notes: members.map(({ issue, title }) => `#${issue}: ${title}`),
  });
}

/** In a merge queue, GitHub tests it on top of whatever merges first, so a moved base is no reason to rebuild. */
function planQueued(input: TrainInput, pull: PullRequest): Decision {
  const { snapshot, state } = input;
  const gone = aboard(state.work).find(({ issue, head }) => {
    const now = snapshot.passengers.find((one) => one.issue === issue);
    return now?.head !== head || (!now.greenHead && !now.isSettling);
  });
  const why =
    whyLeaveQueue(input, pull, stopsAmong(slashesOf(input))) ??
    (gone && `#${gone.issue} is no longer ready to merge.`);
  if (why) return trainStep(input, dequeueDraft(pull, why));
  return planSlash(input) ?? (state.parked ? waitWhileParked(state.parked) : waitInQueue(input));
}

/** Whoever merged it, and whichever prefix it then held. */
function arrive(input: TrainInput): Decision {
  const { branch } = input.snapshot;
  const { work } = input.state;
  const heads = work.pushed?.heads ?? [];
  // Recorded first, so that the members have merged however the clean-up ends.
  if (aboard(work).some(({ head }) => heads.includes(head))) return record({ type: "train.arrived", heads });
  return trainStep(input, {
    transition: "arrive",
    summary: "Clean up after the train",
    commands: [
      branch && { kind: "git.deleteBranch", branch: branch.name, sha: branch.head.sha, losesWork: false },
    ],
    facts: [{ type: "item.finished", outcome: "merged", notice: null }],
  });
}

/** Its branch holds nothing that its members' do not. */
function callOff(input: TrainInput, why: string): Decision {
  const { branch, pull } = input.snapshot;
  return trainStep(input, {
    transition: "callOff",
    summary: `Call off the train: ${why}`,
    commands: [
      branch && pull?.state === "open" && { kind: "github.closePull", head: branch.name, losesWork: false },
      branch && { kind: "git.deleteBranch", branch: branch.name, sha: branch.head.sha, losesWork: false },
    ],
    facts: [{ type: "item.finished", outcome: "closed", notice: null }],
  });
}
