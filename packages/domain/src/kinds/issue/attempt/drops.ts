import { isHandled, markerId, markHandled } from "../../../item/handled";
import { isActive } from "../../../item/life";
import { asCourtesy } from "../../../item/plan/courtesy";
import { record } from "../../../item/plan/plan";
import { waitForGitHub } from "../../../item/plan/waits";
import { itemUrl } from "../../../item/url";
import { paragraphs } from "../../../rules/prompts/parts";
import { hashOf } from "../../../words/hash";
import { elapsed } from "../../../words/instant";
import type { Branch } from "../../../words/snapshot/repository";
import { clip, neutralise } from "../../../words/text/neutralise";
import type { IssueInput, OnBranch } from "../snapshot";
import { issueComment, issueStep, move } from "../step";
import type { IssueDecision } from "../terms";
import type { UnpushedWork } from "./state";

/** Puts a drop in the timeline. It writes nothing to GitHub, so no veto holds it up. */
export function recordDrop({ state, now }: IssueInput): IssueDecision | null {
  const drop = state.work.attempt.drops.find(({ status }) => status === "noticed");
  if (!drop) return null;
  const id = `drop-${hashOf([state.token, now, state.work.attempt.drops.length, drop.message]).slice(0, 10)}`;
  return record({ type: "work.dropped", id, message: drop.message });
}

/** Tells of a drop on the issue, and unticks the todos that went with it. */
export function planTellDrop(input: IssueInput): IssueDecision | null {
  const { state, snapshot, capacity } = input;
  const [drop] = state.work.attempt.drops;
  if (drop?.status !== "recorded") return null;
  const { marker, why, message, untick, needsPerson } = drop;
  const id = markerId(marker);
  if (isHandled(state, id)) {
    const told = { type: "work.dropTold" } as const;
    if (!needsPerson || !isActive(state)) return record(told);
    const summary = `${why} Retry to have an agent do it again.`;
    return record(told, { type: "item.parked", summary, needsAttention: true });
  }
  const body = paragraphs(
    neutralise(clip(message, 20_000)),
    needsPerson && "Say `/retry` to have an agent do it again.",
    `[The runs and their receipts](${itemUrl(capacity.dashboardUrl, state.key)})`,
  );
  return asCourtesy(
    state,
    [id],
    issueStep(input, {
      transition: "tellDrop",
      summary: "Say that the agent's work was dropped",
      commands: [issueComment(snapshot, { marker, body, about: "what was dropped, and why" })],
      edits: untick.length > 0 ? [{ kind: "untick", todos: untick }] : [],
      history: { icon: "failure", action: "Dropped the agent's work" },
      facts: [markHandled(id)],
    }),
  );
}

export function isOnBranch({ tree, base }: UnpushedWork, { recent }: Branch): boolean {
  return recent.some((commit) => commit.tree === tree && commit.parents[0] === base);
}

/**
 * Notices that pushed work has left the branch: it is back under one of our commits, or has no commit of its own. A
 * branch that was rebased, squashed or amended is taken to hold the work still.
 */
export function noticeLostPushes(input: OnBranch): IssueDecision | null {
  const { state, branch, comparison, capacity, now } = input;
  const { pushes, head, lane } = state.work.attempt;
  const isEmptied = comparison.ahead === 0 && !branch.recent.some(({ tree }) => tree === pushes[0]?.tree);
  const from = isEmptied ? 0 : pushes.findIndex(({ base }) => base === branch.head.sha);
  if (!pushes[from]) return null;
  if (head && elapsed(head.since, now) < capacity.lagMs)
    return waitForGitHub(input, `${branch.name} does not show what was pushed to it.`);
  const why = `${branch.name} no longer holds the agent's latest work.`;
  const lost = { type: "branch.lostPushes", from, why, needsPerson: !lane } as const;
  return ["landed", "bundled"].includes(state.stage) ? move(input, "ready", lost) : record(lost);
}

/** For an issue that is still open when work on it is over, and would start again with its todos ticked. */
export function noticeDeletedBranch({ state, snapshot }: IssueInput): IssueDecision | null {
  const { issue, branch, pull } = snapshot;
  const hasTicked = state.work.attempt.pushes.some(({ account }) => account.done.length > 0);
  if (!hasTicked || branch || issue.state === "closed" || pull?.state === "merged") return null;
  const why = "The branch was deleted, and the agent's work with it.";
  return record({ type: "branch.lostPushes", from: 0, why, needsPerson: false });
}
