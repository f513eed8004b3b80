import { list } from "../../delivery/check-wording";
import type { Brakes, Failure, OwnMerge } from "../../item/aftermath";
import type { Instant } from "../../words/instant";

/** More than a base's line can show. */
const MERGES_KEPT = 100;

export interface KnownMerge {
  merge: OwnMerge;
  at: Instant;
  isWatched: boolean;
  wasBlamed: boolean;
}

/** A base that turned red after a merge of ours. `number` is that of its revert item. */
export interface Incident {
  number: number;
  base: string;
  failures: Failure[];
  since: Instant;
  /** Set while automatic merges are paused. `isLeftRed`: the revert item is over, and did not mend the base. */
  pause: { pull: number; checks: string[]; isLeftRed: boolean } | null;
  isReverted: boolean;
}

export interface SuspendedRule {
  id: string;
  /** How the rule explained itself when it let the merge through. */
  message: string;
  pull: number;
  since: Instant;
}

/** What a repository remembers of its merges, and of what went wrong after them. */
export interface Aftermath {
  merges: KnownMerge[];
  /** How many revert items have been called. */
  reverts: number;
  /** At most one for each base. */
  incidents: Incident[];
  /** Checks that were left red with a person told, so that each later merge does not tell of them again. */
  knownRed: (Failure & { base: string })[];
  suspendedRules: SuspendedRule[];
}

export const NO_AFTERMATH: Aftermath = {
  merges: [],
  reverts: 0,
  incidents: [],
  knownRed: [],
  suspendedRules: [],
};

export type AftermathEvent =
  | { type: "watch.began"; merge: OwnMerge }
  | { type: "watch.ended"; pull: number; message: string }
  | ({ type: "base.failed" } & Pick<Incident, "number" | "base" | "failures">)
  | { type: "base.paused"; number: number; pause: NonNullable<Incident["pause"]> }
  | { type: "base.resumed"; number: number }
  | { type: "base.reverted"; number: number; pull: number; rule: OwnMerge["rule"] }
  | { type: "base.settled"; number: number; stillRed: Failure[] }
  | { type: "rule.restored"; id: string };

export function isAftermathEvent(event: { type: string }): event is AftermathEvent {
  return /^(watch|base|rule)\./.test(event.type);
}

/** Whether the event says anything new, so that the engine may send it as often as it likes. */
export function isNews(state: Aftermath, event: AftermathEvent): boolean {
  const incident = state.incidents.find(({ number }) => "number" in event && number === event.number);
  switch (event.type) {
    case "watch.began":
      return !state.merges.some(({ merge }) => merge.pull === event.merge.pull);
    case "watch.ended":
      return state.merges.some(({ merge, isWatched }) => isWatched && merge.pull === event.pull);
    case "base.failed":
      return event.number > state.reverts && !state.incidents.some(({ base }) => base === event.base);
    case "base.paused":
      return incident !== undefined && incident.pause?.isLeftRed !== event.pause.isLeftRed;
    case "base.resumed":
      return Boolean(incident?.pause);
    case "base.reverted":
      return incident?.isReverted === false;
    case "base.settled":
      return incident !== undefined;
    case "rule.restored":
      return state.suspendedRules.some(({ id }) => id === event.id);
  }
}

export function evolveAftermath(state: Aftermath, event: AftermathEvent, at: Instant): Aftermath {
  const { merges, incidents, knownRed, suspendedRules } = state;
  const amend = (number: number, change: Partial<Incident>): Incident[] =>
    incidents.map((one) => (one.number === number ? { ...one, ...change } : one));
  const mark = (pull: number, change: Partial<KnownMerge>): KnownMerge[] =>
    merges.map((one) => (one.merge.pull === pull ? { ...one, ...change } : one));
  switch (event.type) {
    case "watch.began": {
      const added = { merge: event.merge, at, isWatched: true, wasBlamed: false };
      return { ...state, merges: [...merges, added].slice(-MERGES_KEPT) };
    }
    case "watch.ended":
      return { ...state, merges: mark(event.pull, { isWatched: false }) };
    case "base.failed": {
      const { number, base, failures } = event;
      const added = { number, base, failures, since: at, pause: null, isReverted: false };
      return { ...state, reverts: number, incidents: [...incidents, added] };
    }
    case "base.paused":
      return {
        ...state,
        incidents: amend(event.number, { pause: event.pause }),
        merges: mark(event.pause.pull, { wasBlamed: true }),
      };
    case "base.resumed":
      return { ...state, incidents: amend(event.number, { pause: null }) };
    case "base.reverted": {
      const { rule, pull } = event;
      const isNew = rule && !suspendedRules.some(({ id }) => id === rule.id);
      return {
        ...state,
        incidents: amend(event.number, { isReverted: true }),
        suspendedRules: isNew ? [...suspendedRules, { ...rule, pull, since: at }] : suspendedRules,
      };
    }
    case "base.settled": {
      const base = incidents.find(({ number }) => number === event.number)?.base ?? "";
      const others = knownRed.filter(
        (red) => red.base !== base || !event.stillRed.some(({ name }) => name === red.name),
      );
      return {
        ...state,
        incidents: incidents.filter(({ number }) => number !== event.number),
        knownRed: [...others, ...event.stillRed.map((failure) => ({ ...failure, base }))],
      };
    }
    case "rule.restored":
      return { ...state, suspendedRules: suspendedRules.filter(({ id }) => id !== event.id) };
  }
}

function whyPaused(base: string, { pull, checks }: NonNullable<Incident["pause"]>): string {
  return `Automatic merges into ${base} are paused: ${list(checks)} has not passed there since #${pull} merged.`;
}

function whySuspended({ pull }: SuspendedRule): string {
  return `A merge rule is suspended: it let #${pull} through unasked, and that was reverted.`;
}

export function brakesOf({ incidents, suspendedRules }: Aftermath): Brakes {
  return {
    bases: incidents.flatMap(({ base, pause }) =>
      pause ? [{ name: base, why: whyPaused(base, pause) }] : [],
    ),
    rules: suspendedRules.map((rule) => ({ id: rule.id, why: whySuspended(rule) })),
  };
}

/** The brakes that a person may lift, each with the event that does so. While a revert is under way, it speaks for its pause. */
export function liftableBrakes(
  state: Aftermath,
): { summary: string; since: Instant; lift: AftermathEvent }[] {
  return [
    ...state.incidents.flatMap(({ number, base, failures, pause, since }) =>
      pause?.isLeftRed
        ? {
            summary: `${whyPaused(base, pause)} They resume when it passes. Accept to resume them now.`,
            since,
            lift: {
              type: "base.settled",
              number,
              stillRed: failures.filter(({ name }) => pause.checks.includes(name)),
            } as const,
          }
        : [],
    ),
    ...state.suspendedRules.map((rule) => ({
      summary: `${whySuspended(rule)} It said: “${rule.message}” What it matches is High until you change the rule, or accept it as it is.`,
      since: rule.since,
      lift: { type: "rule.restored", id: rule.id } as const,
    })),
  ];
}
