import type { ItemEvent } from "../../item/events";
import type { ItemState } from "../../item/state";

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

export type DiscussionFact = { type: "discussion.requested"; request: DiscussionRequest };

export function evolveDiscussion({ work }: ItemState<DiscussionWork>, event: ItemEvent): void {
  if (event.type === "discussion.requested") work.request = event.request;
  if (event.type === "item.finished") work.request = null;
}
