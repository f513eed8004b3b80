import type { Instant } from "../../words/instant";

export const ALARMS = "alarms";

/** What can fail with no item's stream to say so in. */
export type AlarmSource =
  | { about: "poll"; repo: string }
  /** It has no stream yet, or its stream cannot be read or written. */
  | { about: "item"; item: string }
  /** `name` finishes the sentence "The worker cannot …". */
  | { about: "chore"; name: string }
  | { about: "disk"; host: string; level: "low" | "full" }
  | { about: "worker" };

/** A source that has failed and has not worked since. */
export interface Alarm {
  source: AlarmSource;
  cause: string;
  since: Instant;
  /** When the cause was last written down. */
  notedAt: Instant;
  /** It has lasted long enough for people to be told. */
  isRaised: boolean;
}

/** By `alarmKey`. */
export type Alarms = Record<string, Alarm>;

export type AlarmEvent =
  | { type: "alarm.noted" | "alarm.raised"; source: AlarmSource; message: string }
  | { type: "alarm.cleared"; source: AlarmSource };

export function alarmKey(source: AlarmSource): string {
  switch (source.about) {
    case "poll":
      return `poll ${source.repo}`;
    case "item":
      return `item ${source.item}`;
    case "chore":
      return `chore ${source.name}`;
    case "disk":
      return `disk ${source.level} ${source.host}`;
    case "worker":
      return "worker";
  }
}
