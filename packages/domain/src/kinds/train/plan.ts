import { afterQueue } from "../../delivery/left-queue";
import { leaveQueue, waitInQueue } from "../../delivery/queue";
import { isActive, outcomeOf } from "../../item/life";
import { DONE, record, wait } from "../../item/plan/plan";
import { waitWhileParked } from "../../item/plan/waits";
import { MINUTE } from "../../words/instant";
import type { PullRequest } from "../../words/snapshot/pull";
import { searchOf } from "./bisect";
import { planBoarding, planUpkeep } from "./board";
import { openPullOf } from "./open-pull";
import { planPublish } from "./publish";
import { planSlash } from "./slash";
import { trainStep, type Boarded, type TrainInput } from "./snapshot";
import { follow, planTrial } from "./trial";
import { aboard, type TrainDecision } from "./work";

/** A train writes only its own branch and pull request. Its members read its verdict and act on it themselves. */
export function planTrain(input: TrainInput): TrainDecision {
  const { snapshot, state } = input;
  const { pull } = snapshot;
  const { lineup, delivery, wasCalledOff } = state.work;

  if (!isActive(state)) {
    // Left open, an abandoned train could be merged by mistake, long after it was tested.
    const isLeftOpen = outcomeOf(state) === "abandoned" && snapshot.branch !== null && !wasCalledOff;
    return isLeftOpen ? callOff(input, "it was abandoned") : DONE;
  }
  if (pull && pull.number !== delivery.pull) return record({ type: "train.opened", pull: pull.number });
  if (pull?.state === "merged") return arrive(input);
  if (pull?.state === "closed") return callOff(input, `#${pull.number} was closed`);
  if (pull?.isQueued) return planQueued(input, pull);
  // Asked before the upkeep, which would build the train again and so hide that it was taken out.
  const left = pull && afterQueue(openPullOf(input, pull));
  if (left) return follow(input, left);
  const rejection = state.rejections.find(({ stands }) => stands);
  if (rejection) return callOff(input, `${rejection.by} rejected it`);
  const slash = planSlash(input);
  if (slash) return slash;
  if (state.life.status === "parked") return waitWhileParked(state.life);
  if (!lineup) return planBoarding(input);
  if (aboard(lineup).length === 0) return callOff(input, "nobody is aboard");
  return planUpkeep({ ...input, lineup }) ?? planSearch({ ...input, lineup });
}

function planSearch(input: Boarded): TrainDecision {
  const { snapshot, state, policy, lineup } = input;
  const members = aboard(lineup);
  const search = searchOf(lineup, snapshot.repository);
  switch (search.do) {
    case "eject": {
      const ahead = members.slice(0, search.index).map(({ issue }) => `#${issue}`);
      const detail = `The checks fail once it is added${ahead.length > 0 ? ` to ${ahead.join(", ")}` : ""}.\n\n${search.failure}`;
      return record({ type: "train.left", issue: members[search.index]?.issue ?? 0, status: "red", detail });
    }
    case "blameBase":
      if (!state.work.delivery.checks.wasBaseRed) return record({ type: "checks.baseRed" });
      return wait({
        reason: "base",
        summary: `The checks fail on ${snapshot.repository.defaultBranch} alone.`,
        patienceMs: policy.deadlines.checks * MINUTE,
      });
    case "test":
      return planPublish(input, search.length) ?? planTrial(input, search.length === members.length);
  }
}

/** In a merge queue, GitHub tests it on top of whatever merges first, so a moved base is no reason to rebuild. */
function planQueued(input: TrainInput, pull: PullRequest): TrainDecision {
  const { lineup } = input.state.work;
  const gone = aboard(lineup).find(({ issue, head }) => {
    const now = input.snapshot.passengers.find((one) => one.issue === issue);
    return now?.head !== head || (!now.greenHead && !now.isSettling);
  });
  const leave = leaveQueue(
    openPullOf(input, pull),
    gone ? `#${gone.issue} is no longer ready to merge.` : null,
  );
  return leave ? trainStep(input, leave) : (planSlash(input) ?? waitInQueue(input));
}

/** Whoever merged it, and whichever prefix it then held. */
function arrive(input: TrainInput): TrainDecision {
  const { branch, pull } = input.snapshot;
  const { lineup } = input.state.work;
  const heads = lineup?.pushed?.heads ?? [];
  // Recorded first, so that the members have merged however the clean-up ends.
  if (aboard(lineup).some(({ head }) => heads.includes(head)))
    return record({ type: "train.arrived", heads, commit: pull?.mergeCommit ?? undefined });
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
function callOff(input: TrainInput, why: string): TrainDecision {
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
