import type { Instant } from "@checkweigh/domain";
import type { Page, Paging } from "./queries";

/** `work` is what people did in the event log. Of the others, the log holds only a repository's `setup`. */
export const AUDIT_KINDS = ["work", "signIn", "people", "tokens", "secrets", "setup", "data"] as const;
export type AuditKind = (typeof AUDIT_KINDS)[number];

export interface AuditNote {
  actor: string;
  kind: Exclude<AuditKind, "work">;
  /** Names a secret, and never holds its value. */
  text: string;
}

export interface AuditRow {
  id: string;
  at: Instant;
  actor: string;
  kind: AuditKind;
  text: string;
  /** The stream, if it is an event. */
  stream: string | null;
}

export interface Audit {
  audit(note: AuditNote): Promise<void>;
  /** Newest first. */
  auditTrail(filter: Paging & { kind?: AuditKind }): Promise<Page<AuditRow>>;
}
