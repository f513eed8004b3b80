import type { Instant } from "../instant";

export interface Person {
  /** As people write it in a mention. A deleted account is `ghost`. */
  login: string;
  /** Whether they may push to the repository. False where the forge cannot tell. */
  canWrite: boolean;
  isBot: boolean;
  /** The login that Checkweigh writes under. With a personal token that is the maintainer too. */
  isViewer: boolean;
}

/** An adapter's own name for something on its forge. Checkweigh only compares it, stores it and hands it back. */
export type ForgeId = string;

export interface Comment {
  id: ForgeId;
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
