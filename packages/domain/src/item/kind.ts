import type { Command } from "../rules/commands/catalog";
import type { Policy } from "../rules/policy/policy";
import type { FieldDiff, StateTree } from "../rules/verify/tree";
import type { Refusal, Stamp } from "../words/decider";
import type { Instant } from "../words/instant";
import type { Comment } from "../words/snapshot/people";
import type { OwnMerge } from "./aftermath";
import type { ItemEvent } from "./events";
import type { Request } from "./intents";
import type { Observation, PlanInput, Snapshot } from "./plan/input";
import type { Decision } from "./plan/plan";
import type { Veto } from "./plan/veto";
import type { ItemRow, WakeTarget } from "./projection";
import type { ItemState } from "./state";
import type { Mark, Step } from "./step";
import type { Purpose, Terms } from "./terms";
import type { Verb } from "./verbs";

/** A comment of ours. `marker` is hidden in it, so that it is posted once. `about` names it in a plan. */
export interface Message {
  marker: string;
  body: string;
  about: string;
}

/** The comments of an issue or a pull request. */
export interface Conversation {
  number: number;
  comments: Comment[];
}

/** What a kind of item supplies. The gate, execution, verification and receipts are shared. */
export interface ItemKind<Shot extends Snapshot = Snapshot, Work = unknown, T extends Terms = Terms> {
  /** Begins the ids of its items. */
  name: string;
  /** Whether an item's number is the forge's, as an issue's is, or one of our own. */
  isNumberedByForge: boolean;
  /** Its new work stays in the queue while too many finished items wait for a person. */
  obeysBackPressure?: true;
  transitions: Record<T["transition"], Purpose>;
  /** The facts that a person's `accept` of a diverged step does not record, since only a look can show them. */
  mustBeSeen?: T["fact"]["type"][];

  initialWork: Work;
  /** Edits a draft of the state, after the shared part has taken the event. */
  evolve(state: ItemState<Work, T>, event: ItemEvent<T>, stamp: Stamp): void;
  plan(input: PlanInput<Shot, Work, T>): Decision<T>;

  tree(snapshot: Shot, state: ItemState<Work, T>, policy: Policy): StateTree;
  mark(snapshot: Shot): Mark;
  /** Whether the forge's own records show that someone changed this field after the step did. */
  isPersonsDoing(diff: FieldDiff, step: Step, snapshot: Shot): boolean;
  /** Whether they show that the step itself made this field what it is now. */
  showsOwnWrite?(diff: FieldDiff, step: Step, snapshot: Shot): boolean;
  /** Whether they show that someone has merged or closed the item since the step was planned. */
  wasEndedByPerson?(input: Observation<Shot, Work, T>, step: Step): boolean;

  /** Its place in the queue for an agent; the lowest goes first. */
  priority(snapshot: Shot, state: ItemState<Work, T>): number;
  /** What its age in the queue counts from, if that is earlier than its start. */
  askedAt?(state: ItemState<Work, T>): Instant | null;
  headline(snapshot: Shot, state: ItemState<Work, T>): { title: string; url: string };
  /** The command that posts a comment on the item; null if it has nowhere to take one. */
  comment(snapshot: Shot, message: Message): Command | null;

  /** Where people talk to it, if it keeps a status comment. A new one goes in the last. */
  conversations?(input: Observation<Shot, Work, T>): Conversation[];
  /** Markdown for its status comment, with every untrusted part made inert: what else a person should read. */
  briefing?(input: Observation<Shot, Work, T>): string;
  /** Whether that is worth a status comment while it only waits for a review on the forge. */
  hasNewsForReviewers?(state: ItemState<Work, T>): boolean;
  /** What people have said or done on the forge to stop it. */
  objections(input: Observation<Shot, Work, T>): Veto[];
  /** The other items whose work its merge would merge. A veto of theirs stops that merge. */
  carries?(state: ItemState<Work, T>): string[];
  /** Why another item's merge may not take its work along now, apart from any veto. */
  whyNotCarried?(input: Observation<Shot, Work, T>): string | null;
  /** The merge of its pull request, once the forge shows it, if we made it and its base is to be watched. */
  ownMerge?(input: Observation<Shot, Work, T>): OwnMerge | null;
  /** Whether we have asked a merge queue to take its pull request, and have not seen it leave. */
  holdsQueuePlace?(state: ItemState<Work, T>): boolean;
  /** Why a run in progress should end now, if it should. */
  interruption(input: Observation<Shot, Work, T>): string | null;
  /** The ids of the comments in which someone has asked to try again. */
  retryRequests(input: PlanInput<Shot, Work, T>): string[];
  /** A person's answer to a question or a proposal. */
  answer?(
    state: ItemState<Work, T>,
    answer: { verb: Verb; text: string; by: string },
  ): ItemEvent<T>[] | Refusal;
  request?(state: ItemState<Work, T>, request: Request, by: string): ItemEvent<T>[] | Refusal;

  /** The other items that should look again after this event. */
  concerns?(before: ItemState<Work, T>, after: ItemState<Work, T>, event: ItemEvent<T>): WakeTarget[];
  summarise(state: ItemState<Work, T>): Pick<ItemRow, "branch" | "pull" | "parent" | "proposal" | "offers">;
}
