/** Something that the next run must deal with. */
export interface Feedback {
  kind: "tests" | "checks" | "review" | "conflict" | "queue" | "person";
  about: string;
  text: string;
  /** All of its text is by people with write access. */
  isMaintainers?: boolean;
  /** For a review thread: its hunk, and what was said there before. */
  context?: string;
  /** For a check that is a job of the forge's own CI, which has a log. */
  log?: { check: string; job: string };
  /** The review thread to answer afterwards, and the head that it was about. */
  threadId?: string;
  head?: string;
  /** What the agent has said to that thread. */
  answer?: string;
}
