import type { RunReport } from "../rules/runs/report";
import type { Verdict } from "../rules/verify/verdict";
import type { Instant } from "../words/instant";
import type { Failure, Reversal } from "./aftermath";
import type { Orders } from "./plan/veto";
import type { Wait } from "./plan/wait";
import type { Verb } from "./verbs";

interface Fenced {
  step: string;
  fence: number;
}

/** What a person, the timetable or the watch on a base asks of an item itself. */
export type Request =
  | { type: "take"; agent: string }
  | { type: "handIn" }
  | { type: "depart" }
  | { type: "inquire"; base: string; failures: Failure[] }
  | { type: "reverted"; reversal: Reversal }
  | { type: "due"; title: string; slot: Instant };

export type ItemIntent =
  | { type: "request"; request: Request }
  | { type: "lease"; step: string }
  /** With several `indexes`, for commands that go to the forge in one write. */
  | ({ type: "startCommands"; indexes: number[]; orders: Orders } & Fenced)
  | ({ type: "endCommands"; indexes: number[]; made: string | null; refusal: string | null } & Fenced)
  | ({ type: "markExecuted" } & Fenced)
  | ({ type: "callOff" } & Fenced)
  | ({ type: "fail"; message: string } & Fenced)
  | { type: "startRun"; step: string; index: number; orders: Orders }
  | { type: "endRun"; step: string; index: number; report: RunReport }
  | { type: "judge"; step: string; verdict: Verdict; updatedAt: Instant }
  | { type: "reopen"; step: string; index: number }
  /** With `during`, only while that step is under way. */
  | { type: "wait"; id: string; wait: Wait; during?: string }
  /** Lists an issue that a person has started, while a pause keeps the loop from reading it. */
  | { type: "introduce"; title: string }
  | { type: "vanish"; notice: string }
  /** Its repository has been disconnected. */
  | { type: "disconnect" }
  /** `entry` is null when a person acts on the item itself. */
  | { type: "answer"; entry: string | null; verb: Verb; text: string };
