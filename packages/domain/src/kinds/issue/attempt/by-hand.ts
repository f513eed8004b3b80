import { grantOf } from "../../../delivery/state";
import { supersede } from "../../../item/gate";
import type { Request } from "../../../item/intents";
import { isActive } from "../../../item/life";
import { record, wait } from "../../../item/plan/plan";
import type { WaitReason } from "../../../item/plan/wait";
import { isAtGate, isUnderWay, openRuns } from "../../../item/step";
import { isAside } from "../../../item/terms";
import type { Finding } from "../../../rules/risk/risk";
import type { Lane } from "../../../words/agent-names";
import { refuse, type Refusal } from "../../../words/decider";
import { DAY } from "../../../words/instant";
import { labelCommands } from "../labels";
import { baseOf, type IssueInput, type OnBranch } from "../snapshot";
import { move } from "../step";
import type { IssueDecision, IssueEvent } from "../terms";
import type { IssueState } from "../work";
import { isOnBranch } from "./drops";
import { planLand } from "./land";
import { finding, MAX_RESOLUTIONS, recoverLabels, type Preflight } from "./preflight";

/** A person takes a queued, stopped or stuck issue into their lane, or hands it in. */
export function decideByHand(state: IssueState, request: Request, by: string): IssueEvent[] | Refusal {
  const { key, work } = state;
  if (request.type === "take") return decideTake(state, { agent: request.agent, by });
  if (request.type !== "handIn" || !work.attempt.lane || !isActive(state))
    return refuse("wrongState", `#${key.number} is in nobody's lane. Take it with checkweigh pop.`);
  if (work.attempt.lane.by !== by)
    return refuse("forbidden", `#${key.number} is in ${work.attempt.lane.by}'s lane.`);
  return [{ type: "item.retried" }, { type: "issue.handedIn" }];
}

/** Whether a stop has yet to take full effect: a run is ending, or the pull request is leaving the merge queue. */
export function isStopping(state: IssueState): boolean {
  const { life, step, work } = state;
  return (
    life.status === "parked" &&
    (isUnderWay(step) || openRuns(step).length > 0 || grantOf(work.delivery) !== null)
  );
}

/** The waits in which no agent can go on, whatever the forge does. */
const STUCK_WAITS: WaitReason[] = ["limit", "runner", "budget", "question", "refused"];

/** Whether the agents have run out of ways to go on, so that taking the issue interrupts nothing. */
function isStuck({ wait, interrupted, step, work }: IssueState): boolean {
  if (openRuns(step).length > 0 || grantOf(work.delivery) !== null) return false;
  if (isAtGate(step)) {
    const { transition } = step.plan;
    return !isAside(step.plan) && (transition.startsWith("extend.") || transition === "resolveConflicts");
  }
  const lasting = wait?.isTransient ? interrupted : wait;
  return lasting !== null && !lasting.isAside && STUCK_WAITS.includes(lasting.reason);
}

function decideTake(state: IssueState, lane: Lane): IssueEvent[] | Refusal {
  const { key, work, life, stage, hold, step } = state;
  const taken: IssueEvent[] = [{ type: "item.idle" }, { type: "issue.taken", lane }];
  if (isStopping(state))
    return refuse("wrongState", `#${key.number} is still stopping. Try again in a moment.`);
  const isFree = !isUnderWay(step) && !hold && !work.attempt.lane && stage !== "phases";
  if (isFree && (life.status === "parked" || (isActive(state) && isStuck(state)))) {
    const hasLanded = stage === "landed" || stage === "bundled";
    // This closes the question in the issue's body, and puts it among the feedback that the person is shown.
    const answer = {
      type: "question.answered",
      by: lane.by,
      text: "I am taking this over by hand.",
    } as const;
    return [
      ...supersede(state),
      { type: "item.retried" },
      ...(hasLanded ? [{ type: "item.moved", stage: "ready" } as const] : []),
      ...(work.attempt.question ? [answer] : []),
      ...taken,
    ];
  }
  if (isFree && state.wait?.reason === "agent") return taken;
  const advice =
    !isActive(state) || work.attempt.lane || hold || stage === "phases"
      ? ""
      : ` To take it over, run checkweigh stop ${key.number} first.`;
  return refuse("wrongState", `#${key.number} is not waiting in the queue.${advice}`);
}

export function planByHand(input: OnBranch, lane: Lane): IssueDecision {
  const { state, branch, comparison } = input;
  const { unpushed } = state.work.attempt;
  if (unpushed && isOnBranch(unpushed, branch)) return record({ type: "branch.pushed" });
  if (!state.work.attempt.isFinished || comparison.conflicts.length > 0) {
    const summary = `${lane.by} is working on it by hand, and ends with checkweigh land.`;
    return (
      recoverLabels(input, [lane.agent], null) ?? wait({ reason: "person", summary, patienceMs: 7 * DAY })
    );
  }
  if (unpushed) return record({ type: "work.replaced", by: lane.by });
  return state.stage === "assigned" ? move(input, "working") : planLand(input);
}

const NO_COMMITS = "The branch has no commits. Landing closes the issue with nothing merged.";

/** What `checkweigh land` shows before it hands the work in. */
export function preflightOf(input: IssueInput): Finding[] {
  const { snapshot, state, policy } = input;
  const { branch, comparison, issue } = snapshot;
  const base = baseOf(snapshot).name;
  const expected = state.work.attempt.lane ? [state.work.attempt.lane.agent] : [];
  const found: (Preflight | false | null)[] = [
    !branch && {
      code: "branchMissing",
      branch: state.work.attempt.branch ?? "",
      hadCommits: state.work.attempt.hasPushed,
    },
    comparison?.ahead === 0 && { code: "noCommits" },
    comparison &&
      comparison.behind > 0 && {
        code: "behindBase",
        commits: comparison.behind,
        base,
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
  const message = `It conflicts with ${base} in ${comparison.conflicts.join(", ")}. Merge that in, resolve them, and land again.`;
  return [
    ...findings,
    {
      ...finding({ code: "mergeConflicts", files: comparison.conflicts, attempts: MAX_RESOLUTIONS }, policy),
      message,
    },
  ];
}
