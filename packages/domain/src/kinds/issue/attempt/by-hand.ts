import { refuse, type Refusal } from "../../../words/decider";
import type { Lane } from "../../../registry/fleet/state";
import type { ItemEvent } from "../../../item/events";
import type { Request } from "../../../item/decide";
import type { ItemState } from "../../../item/state";
import { isUnderWay, openRuns } from "../../../item/step";
import { record, wait, type Decision } from "../../../item/plan/plan";
import type { Finding } from "../../../rules/risk/risk";
import { DAY } from "../../../words/instant";
import { isOnBranch } from "./drops";
import { labelCommands } from "../labels";
import { planLand } from "./land";
import { finding, MAX_RESOLUTIONS, recoverLabels, type Preflight } from "./preflight";
import type { IssueInput } from "../snapshot";
import { stageOf } from "../stages";
import { move } from "../step";
import type { IssueWork } from "../work";
import type { OnBranch } from "./working";

/** A person takes a queued or stopped issue into their lane, or hands it in. */
export function decideByHand(
  state: ItemState<IssueWork>,
  request: Request,
  by: string,
): ItemEvent[] | Refusal {
  const { key, work } = state;
  if (request.type === "take") return decideTake(state, { agent: request.agent, by });
  if (request.type !== "handIn" || !work.lane || state.outcome)
    return refuse("wrongState", `#${key.number} is in nobody's lane. Take it with checkweigh pop.`);
  if (work.lane.by !== by) return refuse("forbidden", `#${key.number} is in ${work.lane.by}'s lane.`);
  return [{ type: "item.retried" }, { type: "issue.handedIn" }];
}

/** Whether a stop has yet to take full effect: a run is ending, or the pull request is leaving the merge queue. */
export function isStopping(state: ItemState<IssueWork>): boolean {
  const { parked, step } = state;
  return parked !== null && (isUnderWay(step) || openRuns(step).length > 0 || state.queued !== null);
}

function decideTake(state: ItemState<IssueWork>, lane: Lane): ItemEvent[] | Refusal {
  const { key, work, parked, hold, step } = state;
  const stage = stageOf(state);
  const taken: ItemEvent[] = [{ type: "item.idle" }, { type: "issue.taken", lane }];
  if (isStopping(state))
    return refuse("wrongState", `#${key.number} is still stopping. Try again in a moment.`);
  const isFree = !isUnderWay(step) && !hold && !work.lane && stage !== "phases";
  if (isFree && parked) {
    const hasLanded = stage === "landed" || stage === "bundled";
    return [
      { type: "item.retried" },
      ...(hasLanded ? [{ type: "item.moved", stage: "ready" } as const] : []),
      ...taken,
    ];
  }
  if (isFree && state.wait?.reason === "agent") return taken;
  const advice =
    state.outcome || work.lane || hold || stage === "phases"
      ? ""
      : ` To take it over, run checkweigh stop ${key.number} first.`;
  return refuse("wrongState", `#${key.number} is not waiting in the queue.${advice}`);
}

export function planByHand(input: OnBranch, lane: Lane): Decision {
  const { state, branch, comparison } = input;
  const { unpushed } = state.work;
  if (unpushed && isOnBranch(unpushed, branch)) return record({ type: "branch.pushed" });
  if (!state.work.isFinished || comparison.conflicts.length > 0) {
    const summary = `${lane.by} is working on it by hand, and ends with checkweigh land.`;
    return (
      recoverLabels(input, [lane.agent], null) ?? wait({ reason: "person", summary, patienceMs: 7 * DAY })
    );
  }
  if (unpushed) return record({ type: "work.replaced", by: lane.by });
  return stageOf(state) === "assigned" ? move(input, "working") : planLand(input);
}

const NO_COMMITS = "The branch has no commits. Landing closes the issue with nothing merged.";

/** What `checkweigh land` shows before it hands the work in. */
export function preflightOf(input: IssueInput): Finding[] {
  const { snapshot, state, policy } = input;
  const { branch, comparison, repository, issue } = snapshot;
  const expected = state.work.lane ? [state.work.lane.agent] : [];
  const found: (Preflight | false | null)[] = [
    !branch && { code: "branchMissing", branch: state.work.branch ?? "", hadCommits: state.work.hasPushed },
    comparison?.ahead === 0 && { code: "noCommits" },
    comparison &&
      comparison.behind > 0 && {
        code: "behindBase",
        commits: comparison.behind,
        base: repository.defaultBranch,
      },
    labelCommands(input, expected, "keep").length > 0 && {
      code: "labelMismatch",
      expected,
      actual: issue.labels,
    },
  ];
  const findings = found
    .flatMap((one) => (one ? [finding(one, policy)] : []))
    .map((one) => (one.code === "noCommits" ? { ...one, message: NO_COMMITS } : one));
  if (!comparison?.conflicts.length) return findings;
  const message = `It conflicts with ${repository.defaultBranch} in ${comparison.conflicts.join(", ")}. Merge that in, resolve them, and land again.`;
  return [
    ...findings,
    {
      ...finding({ code: "mergeConflicts", files: comparison.conflicts, attempts: MAX_RESOLUTIONS }, policy),
      message,
    },
  ];
}
