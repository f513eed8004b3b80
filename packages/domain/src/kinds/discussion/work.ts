import type { ItemEvent } from "../../item/events";
import type { Decision } from "../../item/plan/plan";
import type { ItemState } from "../../item/state";
import type { Purpose } from "../../item/terms";

export interface DiscussionRequest {
  role: "research" | "plan";
  /** The comment that asked, and the thread to answer in. */
  id: string;
  replyTo: string | null;
  text: string;
  /** The discussion as it read when a writer asked. */
  thread: string;
}

export interface DiscussionWork {
  request: DiscussionRequest | null;
}

export const DISCUSSION_TRANSITIONS = {
  research: "work",
  plan: "work",
  fileIssues: "work",
  reply: "work",
} satisfies Record<string, Purpose>;

export interface DiscussionTerms {
  stage: "working";
  transition: keyof typeof DISCUSSION_TRANSITIONS;
  fact: { type: "discussion.requested"; request: DiscussionRequest };
}

export type DiscussionState = ItemState<DiscussionWork, DiscussionTerms>;
export type DiscussionDecision = Decision<DiscussionTerms>;

export function evolveDiscussion({ work }: DiscussionState, event: ItemEvent<DiscussionTerms>): void {
  if (event.type === "discussion.requested") work.request = event.request;
  if (event.type === "item.finished") work.request = null;
}
