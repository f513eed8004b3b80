import type { InboxRow } from "./projection";
import { isWorthTelling } from "./runs/false-starts";
import { describeDiff } from "../rules/verify/verdict";
import { itemId } from "./key";
import type { ItemState } from "./state";

type Entry = Omit<InboxRow, "stream" | "repo" | "issue" | "risk" | "step"> & Partial<InboxRow>;

/** What the item asks of a person now: one thing at most. */
export function inboxOf(state: ItemState): InboxRow[] {
  const entry = entryOf(state);
  const { repo, number } = state.key;
  return entry
    ? [
        {
          stream: itemId(state.key),
          repo,
          issue: state.key.kind === "train" ? null : number,
          risk: null,
          step: null,
          ...entry,
        },
      ]
    : [];
}

function entryOf(state: ItemState): Entry | null {
  const { step, hold, notice, falseStarts, errors } = state;
  const wait = state.interrupted ?? state.wait;
  if (step?.status === "awaiting") {
    const { risk, summary, canRun } = step.plan;
    const verbs: Entry["verbs"] = canRun ? ["approve", "reject"] : ["reject"];
    return { id: step.id, kind: "approval", risk, summary, step: step.id, verbs, since: step.plannedAt };
  }
  // The entry appears once the notice is out, so that no answer can race with it.
  if (hold?.isNoticed && !hold.isRollingBack) {
    const diffs = (hold.step.verdict?.diffs ?? []).filter(({ weight }) => weight === "critical");
    return {
      id: hold.id,
      kind: "diverged",
      risk: hold.step.plan.risk,
      summary: `“${hold.step.plan.summary}” diverged: ${diffs.map(describeDiff).join("; ")}`,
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
      verbs: state.outcome ? ["retry"] : ["retry", "abandon"],
      since: errors.since,
    };
  }
  if (falseStarts && isWorthTelling(falseStarts) && !state.outcome) {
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
  return (
    notice && { id: notice.id, kind: "stuck", summary: notice.text, verbs: ["dismiss"], since: notice.at }
  );
}
