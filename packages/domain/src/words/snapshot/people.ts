import type { Instant } from "../instant";

export interface Person {
  /** As people write it in a mention. A deleted account is `ghost`. */
  login: string;
  /** Stays when the login changes, and never passes to anyone else. Absent for a bot or a deleted account. */
  accountId?: ForgeId;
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
  /** A writer wrote it, but a stranger may have edited it, so `author.canWrite` is false. It can still object to a merge. */
  wasWriters?: boolean;
  viewerReacted: boolean;
  /** From `mentionOf`, if Checkweigh writes as a bot and the text mentions that bot. */
  mention?: string;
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
