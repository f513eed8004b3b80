import type { Instant } from "../instant";

export interface Person {
  /** As REST gives it, so a bot's ends in `[bot]`. A deleted account is `ghost`. */
  login: string;
  /** From the collaborator permission, never from the author association. */
  canWrite: boolean;
  isBot: boolean;
  /** The login that Checkweigh writes under. With a personal token that is the maintainer too. */
  isViewer: boolean;
}

export interface Comment {
  /** The GraphQL node id. */
  id: string;
  author: Person;
  body: string;
  createdAt: Instant;
  editedAt: Instant | null;
  viewerReacted: boolean;
}

export interface TimelineEntry {
  id: string;
  kind:
    | "labeled"
    | "unlabeled"
    | "assigned"
    | "unassigned"
    | "closed"
    | "reopened"
    | "renamed"
    | "markedReady"
    | "convertedToDraft"
    | "dequeued"
    | "branchDeleted";
  /** The label, the assignee, the title before a rename, or why a pull request left the queue. */
  subject: string | null;
  actor: Person;
  at: Instant;
}

export interface BodyVersion {
  editor: Person;
  at: Instant;
  /** The whole body after this edit; null where the revision was deleted. */
  body: string | null;
}
