import type { Command } from "../rules/commands/catalog";
import type { ItemRow, Verb } from "./projection";
import type { Refusal, Stamp } from "../words/decider";
import type { PlanInput, Observation } from "./plan/input";
import type { Decision } from "./plan/plan";
import type { Veto } from "./plan/veto";
import type { Policy } from "../rules/policy/policy";
import type { Repository } from "../words/snapshot/repository";
import type { Instant } from "../words/instant";
import type { FieldDiff, StateTree } from "../rules/verify/tree";
import type { Request } from "./decide";
import type { ItemEvent } from "./events";
import type { ItemState } from "./state";
import type { Mark, Step } from "./step";

export interface Snapshot {
  repository: Repository;
}

/** What a kind of item supplies. The gate, execution, verification and receipts are shared. */
export interface ItemKind<Shot extends Snapshot = Snapshot, Work = unknown> {
  initialWork: Work;
  /** Edits a draft of the state, after the shared part has taken the event. */
  evolve(state: ItemState<Work>, event: ItemEvent, stamp: Stamp): void;
  plan(input: PlanInput<Shot, Work>): Decision;

  tree(snapshot: Shot, state: ItemState<Work>, policy: Policy): StateTree;
  mark(snapshot: Shot): Mark;
  /** Whether GitHub's own records show that someone changed this field after the step did. */
  isPersonsDoing(diff: FieldDiff, step: Step, snapshot: Shot): boolean;
  /** Whether they show that someone has merged or closed the item since the step was planned. */
  wasEndedByPerson?(input: Observation<Shot, Work>, step: Step): boolean;

  /** Its place in the queue for an agent; the lowest goes first. */
  priority(snapshot: Shot, state: ItemState<Work>): number;
  /** What its age in the queue counts from, if that is earlier than its start. */
  askedAt?(state: ItemState<Work>): Instant | null;
  headline(snapshot: Shot, state: ItemState<Work>): { title: string; url: string };
  /** The command that posts a comment on the item; null if it has nowhere to take one. */
  comment(snapshot: Shot, message: { marker: string; body: string; about: string }): Command | null;
  /** What people have said or done on the forge to stop it. */
  objections(input: Observation<Shot, Work>): Veto[];
  /** The other items whose work its merge would merge. A veto of theirs stops that merge. */
  carries?(state: ItemState<Work>): string[];
  /** Why a run in progress should end now, if it should. */
  interruption(input: Observation<Shot, Work>): string | null;
  /** The ids of the comments in which someone has asked to try again. */
  retryRequests(input: PlanInput<Shot, Work>): string[];
  /** A person's answer to a question or a proposal. */
  answer?(state: ItemState<Work>, answer: { verb: Verb; text: string; by: string }): ItemEvent[] | Refusal;
  /** What a person, or the timetable, asks of the item itself. */
  request?(state: ItemState<Work>, request: Request, by: string): ItemEvent[] | Refusal;
  /** The other items that should look again after this event. */
  concerns?(before: ItemState<Work>, after: ItemState<Work>, event: ItemEvent): string[];
  summarise(state: ItemState<Work>): Pick<ItemRow, "branch" | "pull" | "parent" | "proposal">;
}
