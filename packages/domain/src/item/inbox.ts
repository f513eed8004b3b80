import { describeDiff } from "../rules/verify/verdict";
import { itemId } from "./key";
import type { ItemKind } from "./kind";
import { isActive, noticeOf } from "./life";
import type { InboxRow } from "./projection";
import { isWorthTelling } from "./runs/false-starts";
import type { ItemState } from "./state";

type InboxEntry = Omit<InboxRow, "stream" | "repo" | "issue" | "risk" | "step"> & Partial<InboxRow>;

/** The item's rows in the inbox: one at most. */
export function inboxRows(kind: ItemKind, state: ItemState): InboxRow[] {
  const entry = entryOf(state);
  if (!entry) return [];
  const { repo, number } = state.key;
  const issue = kind.isNumberedByForge ? number : null;
  return [{ stream: itemId(state.key), repo, issue, risk: null, step: null, ...entry }];
}

/** What the item asks of a person now. */
export function entryOf(state: ItemState): InboxEntry | null {
  const { step, hold, errors } = state;
  const { falseStarts } = state.setbacks;
  const wait = state.interrupted ?? state.wait;
  if (step?.status === "awaiting") {
    const { risk, summary, canRun } = step.plan;
    const verbs: InboxEntry["verbs"] = canRun ? ["approve", "reject"] : ["reject"];
    return { id: step.id, kind: "approval", risk, summary, step: step.id, verbs, since: step.plannedAt };
  }
  // The entry appears once the notice is out, so that no answer can race with it.
  if (hold?.phase === "deciding") {
    const diffs = (hold.step.verdict?.diffs ?? []).filter(({ weight }) => weight === "critical");
    const what = hold.step.stillDiffers ? "was verified again, and still differs" : "diverged";
    return {
      id: hold.id,
      kind: "diverged",
      risk: hold.step.plan.risk,
      summary: `“${hold.step.plan.summary}” ${what}: ${diffs.map(describeDiff).join("; ")}`,
      step: hold.step.id,
      verbs: ["verifyAgain", "retry", "accept", "rollback", "abandon"],
      since: hold.since,
    };
  }
  if (wait?.ask) return { id: wait.id, ...wait.ask, summary: wait.summary, since: wait.since };
  if (errors?.isOverdue) {
    return {
      id: `${state.token}-e${Date.parse(errors.since).toString(36)}`,
      kind: "stuck",
      summary: `It keeps failing. Checkweigh keeps trying. ${errors.summary}`,
      verbs: isActive(state) ? ["retry", "abandon"] : ["retry"],
      since: errors.since,
    };
  }
  if (falseStarts && isWorthTelling(falseStarts) && isActive(state)) {
    return {
      id: `${state.token}-f${Date.parse(falseStarts.firstAt).toString(36)}`,
      kind: "stuck",
      summary: `Its runs cannot begin. Checkweigh keeps trying. ${falseStarts.message}`,
      verbs: ["retry", "abandon"],
      since: falseStarts.firstAt,
    };
  }
  if (wait?.isOverdue) {
    return {
      id: wait.id,
      kind: "stuck",
      summary: `Past its deadline. ${wait.summary}`,
      verbs: ["retry", "abandon"],
      since: wait.since,
    };
  }
  const notice = noticeOf(state);
  return (
    notice && { id: notice.id, kind: "stuck", summary: notice.text, verbs: ["dismiss"], since: notice.at }
  );
}
