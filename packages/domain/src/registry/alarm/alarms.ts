import type { Stream } from "../../item/aggregate";
import { lacksRole } from "../../item/answer";
import type { WakeTarget } from "../../item/projection";
import type { Verb } from "../../item/verbs";
import { refuse, type Refusal, type Stamp } from "../../words/decider";
import { elapsed, MINUTE, type Instant } from "../../words/instant";
import { repoId } from "../repo/repo";
import { shownAlarms } from "./inbox";
import { alarmKey, type AlarmEvent, type Alarms, type AlarmSource } from "./state";

export type AlarmIntent =
  /** The alarm is raised once the source has failed for `patienceMs`, or is known to until then. */
  | { type: "fail"; source: AlarmSource; cause: string; patienceMs: number; lastsUntil?: Instant | null }
  | { type: "recover"; source: AlarmSource }
  | { type: "answer"; entry: string; verb: Verb };

/** A cause that reads differently at every try is written down no more often than this. */
const RESTATE_AFTER = 5 * MINUTE;

export const alarmStream: Stream<Alarms, AlarmIntent, AlarmEvent> = {
  initialState: () => ({}),
  decide,
  evolve,
  project: (before, after, { event, actor }) => ({
    inbox: shownAlarms(after).map(({ entry }) => entry),
    wake:
      event.type === "alarm.cleared" && before[alarmKey(event.source)]?.isRaised
        ? wokenBy(event.source, actor.kind === "person")
        : [],
  }),
};

/** Items that backed off during the trouble need not wait out their timers. */
function wokenBy(source: AlarmSource, isRetry: boolean): WakeTarget[] {
  switch (source.about) {
    case "poll":
      return isRetry ? [{ id: repoId(source.repo) }] : [{ waitingFor: "github", repo: source.repo }];
    case "item":
      return isRetry ? [{ id: source.item }] : [];
    case "disk":
      return [{ waitingFor: "github" }, { waitingFor: "fault" }];
    case "chore":
    case "worker":
      return [];
  }
}

function decide(alarms: Alarms, intent: AlarmIntent, { at, actor }: Stamp): AlarmEvent[] | Refusal {
  switch (intent.type) {
    case "fail": {
      const { source, cause: message, patienceMs, lastsUntil } = intent;
      const known = alarms[alarmKey(source)];
      if (known?.isRaised) {
        const isNews = known.cause !== message && elapsed(known.notedAt, at) >= RESTATE_AFTER;
        return isNews ? [{ type: "alarm.raised", source, message }] : [];
      }
      if (elapsed(known?.since ?? at, lastsUntil ?? at) >= patienceMs)
        return [{ type: "alarm.raised", source, message }];
      return known ? [] : [{ type: "alarm.noted", source, message }];
    }
    case "recover":
      return alarms[alarmKey(intent.source)] ? [{ type: "alarm.cleared", source: intent.source }] : [];
    case "answer": {
      const shown = shownAlarms(alarms).find(({ entry }) => entry.id === intent.entry);
      if (!shown) return refuse("stale", `${intent.entry} is stale: that trouble is over.`);
      if (intent.verb !== "retry")
        return refuse("invalid", `${intent.verb} is no answer to ${intent.entry}. It takes: retry.`);
      return lacksRole(actor, "operator") ?? [{ type: "alarm.cleared", source: shown.alarm.source }];
    }
  }
}

function evolve(alarms: Alarms, event: AlarmEvent, { at }: Stamp): Alarms {
  const key = alarmKey(event.source);
  if (event.type === "alarm.cleared")
    return Object.fromEntries(Object.entries(alarms).filter(([other]) => other !== key));
  const alarm = {
    source: event.source,
    cause: event.message,
    since: alarms[key]?.since ?? at,
    notedAt: at,
    isRaised: event.type === "alarm.raised",
  };
  return { ...alarms, [key]: alarm };
}
