import type { Stream } from "../../item/aggregate";
import { lacksRole } from "../../item/answer";
import { WAIT_REASONS } from "../../item/plan/wait";
import type { InboxRow, WakeTarget } from "../../item/projection";
import type { Verb } from "../../item/verbs";
import { refuse, type Refusal, type Stamp } from "../../words/decider";
import { hashOf } from "../../words/hash";
import type { Instant } from "../../words/instant";
import {
  evolveAftermath,
  isAftermathEvent,
  isNews,
  liftableBrakes,
  NO_AFTERMATH,
  type Aftermath,
  type AftermathEvent,
} from "./aftermath";
import { sameSchedules, withSchedules, type KnownSchedule, type Schedule } from "./schedules";

/**
 * In order: a broken `.checkweigh.yml`; a credential that no longer works; set-up or tests that fail on the default
 * branch; a program that the worker's machine lacks.
 */
export type PauseCause = "policy" | "access" | "baseline" | "machine";

export interface RepoState {
  name: string;
  currentName: string;
  isConnected: boolean;
  /** The admin who disconnected it, until it is connected again. */
  disconnectedBy?: string;
  readyLabel: string;
  /** `subject` is what was at fault. The pause ends when that changes. */
  pause: { cause: PauseCause; message: string; subject: string; since: Instant } | null;
  renamedAt: Instant | null;
  /** The scripts, by hash, that passed on the default branch or that a person said to go on with. */
  baseline: string | null;
  /** The operator who paused it. */
  suspendedBy: string | null;
  /** Shadow mode as an admin switched it on, whatever the policy says. */
  isShadow: boolean;
  /** The policy asked for shadow mode when it was last read. Only screens use this: the loop reads the policy itself. */
  isShadowByPolicy?: boolean;
  /** How many trains have been called, and the wait after which one is; null if never. */
  trains: number;
  trainMinutes: number | null;
  /** The bots whose pull requests are adopted unasked. */
  adoptsFrom: string[];
  schedules: KnownSchedule[];
  aftermath: Aftermath;
}

export type RepoIntent =
  /** Without `isShadow`, shadow mode stays as it was. */
  | { type: "connect"; isShadow?: boolean }
  | { type: "disconnect" }
  | { type: "shadow"; isShadow: boolean }
  | {
      type: "describe";
      currentName: string;
      readyLabel?: string;
      isShadowByPolicy?: boolean;
      trainMinutes?: number | null;
      adoptsFrom?: string[];
      schedules?: Schedule[];
    }
  | { type: "aftermath"; events: AftermathEvent[] }
  | { type: "callChore"; title: string }
  | { type: "suspend"; isSuspended: boolean }
  | { type: "callTrain"; number: number }
  | { type: "pause"; cause: PauseCause; message: string; subject: string }
  | { type: "resume"; cause: PauseCause }
  | { type: "passBaseline"; scripts: string }
  | { type: "answer"; entry: string; verb: Verb };

export type RepoEvent =
  | AftermathEvent
  | { type: "repo.connected" }
  | { type: "repo.disconnected"; by: string }
  | { type: "repo.renamed"; name: string }
  | { type: "repo.shadowStarted" | "repo.shadowEnded" }
  | { type: "repo.shadowPolicyChanged"; isShadow: boolean }
  | { type: "repo.renameSeen" }
  | { type: "repo.labelChanged"; readyLabel: string }
  | { type: "repo.paused"; cause: PauseCause; message: string; subject: string }
  | { type: "repo.resumed" }
  | { type: "repo.suspended" | "repo.unsuspended"; by: string }
  | { type: "repo.timetableChanged"; trainMinutes: number | null }
  | { type: "repo.trainCalled"; number: number }
  | { type: "repo.botsChanged"; adoptsFrom: string[] }
  | { type: "repo.schedulesChanged"; schedules: Schedule[] }
  | { type: "repo.choreCalled"; title: string }
  | { type: "repo.baselinePassed"; scripts: string };

export function repoId(name: string): string {
  return `repo:${name}`;
}

/** The subject of a baseline pause. */
export function baselineSubject(scripts: string, sha: string): string {
  return `${scripts}@${sha}`;
}

export const repoStream: Stream<RepoState, RepoIntent, RepoEvent> = {
  initialState(id) {
    const name = id.slice("repo:".length);
    return {
      name,
      currentName: name,
      isConnected: false,
      readyLabel: "route:ready",
      pause: null,
      renamedAt: null,
      baseline: null,
      suspendedBy: null,
      isShadow: false,
      trains: 0,
      trainMinutes: null,
      adoptsFrom: [],
      schedules: [],
      aftermath: NO_AFTERMATH,
    };
  },
  decide,
  evolve,
  project: (_, state, { event, stream }) => ({
    repo: {
      name: state.name,
      currentName: state.currentName,
      readyLabel: state.readyLabel,
      pausedBecause: state.pause?.message ?? null,
      suspendedBy: state.suspendedBy,
      isShadow: state.isShadow,
      ...(state.isShadowByPolicy && { isShadowByPolicy: true }),
      ...(state.disconnectedBy && { disconnectedBy: state.disconnectedBy }),
    },
    inbox: inboxOf(state),
    wake: wokenBy(event, state.name, stream),
  }),
};

function wokenBy({ type }: RepoEvent, repo: string, id: string): WakeTarget[] {
  if (type === "repo.shadowStarted" || type === "repo.suspended") return [{ waitingFor: "mergeQueue", repo }];
  if (["base.resumed", "base.settled", "rule.restored"].includes(type))
    return [
      { waitingFor: "approval", repo },
      { waitingFor: "base", repo },
    ];
  // A merge that is at the gate must show why it is no longer automatic.
  if (type === "base.paused" || type === "base.reverted") return [{ waitingFor: "approval", repo }];
  // Shadow mode also holds back the status comment and the answer to an /approve, whatever an item waits for.
  if (type === "repo.shadowEnded" || type === "repo.shadowPolicyChanged")
    return WAIT_REASONS.map((waitingFor) => ({ waitingFor, repo }));
  return type === "repo.resumed" || type === "repo.unsuspended"
    ? [{ waitingFor: "paused", repo }, { id }]
    : [];
}

function decide(state: RepoState, intent: RepoIntent, { actor }: Stamp): RepoEvent[] | Refusal {
  switch (intent.type) {
    case "connect":
      if (state.isConnected) return [];
      return [{ type: "repo.connected" }, ...shadowEvents(state, intent.isShadow ?? state.isShadow)];
    case "disconnect":
      return (
        lacksRole(actor, "admin") ??
        (state.isConnected ? [{ type: "repo.disconnected", by: actor.name }] : [])
      );
    case "shadow":
      return shadowEvents(state, intent.isShadow);
    case "describe": {
      const { currentName, readyLabel = state.readyLabel, trainMinutes = state.trainMinutes } = intent;
      const events: RepoEvent[] = [];
      if (currentName.toLowerCase() !== state.currentName.toLowerCase())
        events.push({ type: "repo.renamed", name: currentName });
      if (readyLabel !== state.readyLabel) events.push({ type: "repo.labelChanged", readyLabel });
      if (trainMinutes !== state.trainMinutes) events.push({ type: "repo.timetableChanged", trainMinutes });
      const { adoptsFrom, schedules, isShadowByPolicy } = intent;
      if (isShadowByPolicy !== undefined && isShadowByPolicy !== Boolean(state.isShadowByPolicy))
        events.push({ type: "repo.shadowPolicyChanged", isShadow: isShadowByPolicy });
      if (adoptsFrom && adoptsFrom.join() !== state.adoptsFrom.join())
        events.push({ type: "repo.botsChanged", adoptsFrom });
      if (schedules && !sameSchedules(state.schedules, schedules))
        events.push({ type: "repo.schedulesChanged", schedules });
      return events;
    }
    case "aftermath":
      return intent.events.filter((event) => isNews(state.aftermath, event));
    case "callChore":
      return [{ type: "repo.choreCalled", title: intent.title }];
    case "suspend": {
      const event: RepoEvent = {
        type: intent.isSuspended ? "repo.suspended" : "repo.unsuspended",
        by: actor.name,
      };
      return (
        lacksRole(actor, "operator") ?? (intent.isSuspended === (state.suspendedBy !== null) ? [] : [event])
      );
    }
    case "callTrain":
      return intent.number > state.trains ? [{ type: "repo.trainCalled", number: intent.number }] : [];
    case "pause":
      if (state.disconnectedBy) return [];
      if (state.pause?.cause === intent.cause && state.pause.subject === intent.subject) return [];
      return [{ ...intent, type: "repo.paused" }];
    case "resume":
      return state.pause?.cause === intent.cause ? [{ type: "repo.resumed" }] : [];
    case "passBaseline":
      return state.baseline === intent.scripts
        ? []
        : [{ type: "repo.baselinePassed", scripts: intent.scripts }];
    case "answer":
      return lacksRole(actor, "operator") ?? answer(state, intent.entry, intent.verb, actor);
  }
}

function shadowEvents(state: RepoState, isShadow: boolean): RepoEvent[] {
  return isShadow === state.isShadow ? [] : [{ type: isShadow ? "repo.shadowStarted" : "repo.shadowEnded" }];
}

function answer(state: RepoState, id: string, verb: Verb, actor: Stamp["actor"]): RepoEvent[] | Refusal {
  const entry = inboxOf(state).find((one) => one.id === id);
  if (!entry) return refuse("stale", `${id} is stale: ${state.name} has moved on.`);
  if (!entry.verbs.includes(verb))
    return refuse("invalid", `${verb} is no answer to ${id}. It takes: ${entry.verbs.join(", ")}.`);
  const brake = liftableBrakes(state.aftermath).find(({ summary }) => summary === entry.summary);
  if (brake) return lacksRole(actor, "approver") ?? [brake.lift];
  if (verb === "dismiss") return [{ type: "repo.renameSeen" }];
  const [scripts = ""] = state.pause?.subject.split("@") ?? [];
  return [
    ...(verb === "accept" ? [{ type: "repo.baselinePassed", scripts } as const] : []),
    { type: "repo.resumed" },
  ];
}

function evolve(state: RepoState, event: RepoEvent, { at }: Stamp): RepoState {
  if (isAftermathEvent(event)) return { ...state, aftermath: evolveAftermath(state.aftermath, event, at) };
  switch (event.type) {
    case "repo.connected":
      return {
        ...state,
        isConnected: true,
        disconnectedBy: undefined,
        // The slots that passed while it was disconnected are not made up for.
        schedules: state.schedules.map((one) => ({ ...one, since: at })),
      };
    case "repo.disconnected": {
      // Brakes stay for a later connection, but what the base does from now on is blamed on no merge of ours.
      const merges = state.aftermath.merges.map((one) => ({ ...one, isWatched: false }));
      return {
        ...state,
        isConnected: false,
        disconnectedBy: event.by,
        pause: null,
        suspendedBy: null,
        renamedAt: null,
        aftermath: { ...state.aftermath, merges },
      };
    }
    case "repo.renamed":
      return { ...state, currentName: event.name, renamedAt: at };
    case "repo.shadowStarted":
    case "repo.shadowEnded":
      return { ...state, isShadow: event.type === "repo.shadowStarted" };
    case "repo.shadowPolicyChanged":
      return { ...state, isShadowByPolicy: event.isShadow };
    case "repo.renameSeen":
      return { ...state, renamedAt: null };
    case "repo.labelChanged":
      return { ...state, readyLabel: event.readyLabel };
    case "repo.paused":
      return {
        ...state,
        pause: { cause: event.cause, message: event.message, subject: event.subject, since: at },
      };
    case "repo.resumed":
      return { ...state, pause: null };
    case "repo.suspended":
      return { ...state, suspendedBy: event.by };
    case "repo.unsuspended":
      return { ...state, suspendedBy: null };
    case "repo.timetableChanged":
      return { ...state, trainMinutes: event.trainMinutes };
    case "repo.trainCalled":
      return { ...state, trains: event.number };
    case "repo.botsChanged":
      return { ...state, adoptsFrom: event.adoptsFrom };
    case "repo.schedulesChanged":
      return { ...state, schedules: withSchedules(state.schedules, event.schedules, at) };
    case "repo.choreCalled":
      return {
        ...state,
        schedules: state.schedules.map((one) => (one.title === event.title ? { ...one, since: at } : one)),
      };
    case "repo.baselinePassed":
      return { ...state, baseline: event.scripts };
  }
}

function inboxOf({ name, currentName, pause, renamedAt, aftermath, disconnectedBy }: RepoState): InboxRow[] {
  if (disconnectedBy) return [];
  const entry = (summary: string, verbs: Verb[], since: Instant): InboxRow => ({
    id: hashOf([name, summary, since]).slice(0, 12),
    stream: repoId(name),
    kind: "stuck",
    repo: name,
    issue: null,
    risk: null,
    step: null,
    summary,
    verbs,
    since,
  });
  return [
    pause &&
      entry(
        `${name} is paused. ${pause.message}`,
        pause.cause === "baseline" ? ["retry", "accept"] : ["retry"],
        pause.since,
      ),
    renamedAt &&
      entry(
        `${name} is now ${currentName}. Work goes on, listed under the old name.`,
        ["dismiss"],
        renamedAt,
      ),
    ...liftableBrakes(aftermath).map(({ summary, since }) => entry(summary, ["accept"], since)),
  ].filter((row) => row !== null && row !== "");
}
