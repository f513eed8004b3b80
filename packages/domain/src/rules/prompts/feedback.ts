/** Something that the next run must deal with. */
export interface Feedback {
  kind: "tests" | "checks" | "review" | "conflict" | "queue" | "person";
  about: string;
  text: string;
  /** The review thread to answer afterwards, and the head that it was about. */
  threadId?: string;
  head?: string;
  /** What the agent has said to that thread. */
  answer?: string;
}
