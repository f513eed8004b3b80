import {
  describeDiff,
  type Instant,
  type KnownItemEvent,
  type Plan,
  type Recorded,
  type Verdict,
} from "@checkweigh/domain";

export interface DecisionView {
  /** The version of its event. */
  version: number;
  at: Instant;
  by: string;
  /** Follows the name: "approved “Merge #3 into main”". */
  did: string;
  /** What they wrote, in Markdown. */
  text: string | null;
  /** What came of it, or what it covered. */
  details: string[];
}

type Decided = Pick<DecisionView, "by" | "did"> & { text?: string | null; details?: string[] };

interface Steps {
  latest: Plan | null;
  held: { plan: Plan; verdict: Verdict } | null;
}

/** A command on the forge is recorded by the loop, and some of its events do not name the author. */
const ON_THE_FORGE = "A writer";

/** What people decided about an item, oldest first. */
export function decisionViews(history: Recorded<KnownItemEvent>[]): DecisionView[] {
  const views: DecisionView[] = [];
  const steps: Steps = { latest: null, held: null };
  let asked: DecisionView | null = null;
  for (const events of appendsIn(history)) {
    const made: DecisionView[] = [];
    for (const recorded of withoutSideEffects(events)) {
      const { event, version, at } = recorded;
      if (event.type === "step.planned") steps.latest = event.plan;
      if (event.type === "step.judged") {
        asked?.details.push(...afterVerifyingAgain(event.verdict));
        asked = null;
        if (event.verdict.status === "diverged" && steps.latest && steps.latest.transition !== "notice")
          steps.held = { plan: steps.latest, verdict: event.verdict };
      }
      const decided = decidedIn(recorded, steps);
      // One comment can be recorded as a request, an answer and feedback at once.
      if (!decided || made.some(({ text }) => text && text === decided.text)) continue;
      const view = { version, at, ...decided, text: decided.text || null, details: decided.details ?? [] };
      made.push(view);
      if (event.type === "hold.resolved" && event.choice === "verifyAgain") {
        asked = view;
        steps.latest = steps.held?.plan ?? null;
      }
    }
    views.push(...made);
  }
  return views;
}

/** Events that were recorded together have one time and one actor. */
function appendsIn(history: Recorded<KnownItemEvent>[]): Recorded<KnownItemEvent>[][] {
  const appends: Recorded<KnownItemEvent>[][] = [];
  for (const recorded of history) {
    const last = appends.at(-1);
    if (last?.[0]?.at === recorded.at && last[0].actor.name === recorded.actor.name) last.push(recorded);
    else appends.push([recorded]);
  }
  return appends;
}

/** Accepting records the step's own facts, and taking an issue by hand clears its stop. Neither is a second decision. */
function withoutSideEffects(events: Recorded<KnownItemEvent>[]): Recorded<KnownItemEvent>[] {
  const accepted = events.findIndex(
    ({ event }) => event.type === "hold.resolved" && event.choice === "accept",
  );
  if (accepted >= 0) return events.slice(0, accepted + 1);
  const isByHand = events.some(
    ({ event }) => event.type === "issue.taken" || event.type === "issue.handedIn",
  );
  return events.filter(({ event }) => !isByHand || event.type !== "item.retried");
}

function afterVerifyingAgain(verdict: Verdict): string[] {
  if (verdict.status === "diverged") return holdingDiffs(verdict).map((diff) => `It still differs: ${diff}`);
  return ["It no longer holds the item."];
}

function holdingDiffs({ diffs }: Verdict): string[] {
  return diffs.filter(({ weight }) => weight === "critical").map(describeDiff);
}

function decidedIn({ event, actor }: Recorded<KnownItemEvent>, { latest, held }: Steps): Decided | null {
  const person = actor.kind === "person" ? actor.name : null;
  const byPerson = (did: string, text?: string): Decided | null =>
    person ? { by: person, did, text } : null;
  switch (event.type) {
    case "item.started":
      return !person && [actor.name, "checkweigh"].includes(event.by)
        ? null
        : { by: event.by, did: "started it" };
    case "item.parked":
      return byPerson("stopped it", event.reason);
    case "item.retried":
      return byPerson("had it try again", event.reason);
    case "item.finished":
      return byPerson(
        event.outcome === "disconnected" ? "disconnected its repository" : "abandoned it",
        event.reason,
      );
    case "inbox.answered":
      return event.verb === "dismiss" ? byPerson("dismissed its notice") : null;
    case "step.approved":
      return { by: event.by, did: `approved “${latest?.summary}”`, text: event.reason };
    case "step.rejected":
      return { by: event.by, did: `rejected “${latest?.summary}”`, text: event.reason };
    case "commit.rejected":
      return { by: event.by, did: "rejected the train that carried it" };
    case "hold.resolved": {
      const step = `“${held?.plan.summary}”`;
      const did = {
        verifyAgain: `had ${step} verified again`,
        retry: `had it try again after ${step} diverged`,
        accept: `accepted ${step} as it ended`,
        rollback: `asked to roll back ${step}`,
      }[event.choice];
      const details = held && event.choice === "accept" ? holdingDiffs(held.verdict) : [];
      return { by: person ?? ON_THE_FORGE, did, text: event.reason, details };
    }
    case "question.answered":
      return { by: event.by, did: "answered the agent's question", text: event.text };
    case "issue.amended":
      return { by: event.by, did: "asked for a change", text: event.text };
    case "issue.pivoted":
      return { by: ON_THE_FORGE, did: "gave it a new direction", text: event.direction };
    case "issue.taken":
      return { by: event.lane.by, did: "took it to work on by hand" };
    case "issue.handedIn":
      return byPerson("handed it in");
    case "proposal.approved":
      return { by: event.by, did: "approved the proposal", text: event.feedback };
    case "proposal.declined":
      return { by: event.by, did: "sent the proposal back", text: event.feedback };
    case "proposal.restarted":
      return { by: event.by, did: "had the proposal started over", text: event.feedback };
    case "proposal.extended":
      return { by: event.by, did: "gave the proposal more rounds", text: event.feedback };
    case "proposal.aborted":
      return { by: event.by, did: "abandoned the proposal", text: event.reason };
    default:
      return null;
  }
}
