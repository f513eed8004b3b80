import type {
  AgentRow,
  DiffRow,
  InboxRow,
  Instant,
  ItemRow,
  Recorded,
  Risk,
  RunRow,
  StepRow,
  StepStatus,
  TranscriptEntry,
} from "@checkweigh/domain";

export interface Page<Row> {
  rows: Row[];
  /** Pass as `after` for the next page; null on the last. */
  next: string | null;
}

export interface Paging {
  after?: string;
  limit: number;
}

export interface FieldRecord {
  field: string;
  /** Diffs that no person caused, and how many of them held an item. */
  diffs: number;
  held: number;
  /** Held, and then found right when verified again: the mark of a flaky field. */
  clearedOnReverify: number;
  byDay: { day: string; diffs: number }[];
  lastAt: Instant;
}

export interface Totals {
  merged: number;
  usd: number;
  tokens: number;
  judged: number;
  asPredicted: number;
}

/** What happened in an hour or a day. The times are sums over the issues that merged in it. */
export interface Period {
  from: Instant;
  merged: number;
  cycleMs: number;
  agentMs: number;
  checksMs: number;
  peopleMs: number;
  judged: number;
  asPredicted: number;
  usdByRunner: Record<string, number>;
}

/** What screens and the public API read. All of it comes from projections. */
export interface Queries {
  /** Open entries, oldest first, each with its item's title. */
  inbox(): Promise<(InboxRow & { title: string | null })[]>;
  /** Every agent but those that are retired and hold no item. */
  agents(): Promise<(AgentRow & { item: ItemRow | null; run: RunRow | null })[]>;
  /** Most recently updated first. `search` matches the title, or the number. */
  items(
    filter: Paging & {
      repo?: string;
      kinds?: ItemRow["kind"][];
      stages?: string[];
      search?: string;
      parent?: number;
      pull?: number;
    },
  ): Promise<Page<ItemRow>>;
  /** Trains and chores are left out. */
  stageCounts(repo?: string): Promise<Record<string, number>>;
  item(id: string): Promise<ItemRow | null>;
  /** Newest first. */
  steps(
    filter: Paging & {
      item?: string;
      repo?: string;
      risks?: Risk[];
      statuses?: StepStatus[];
      search?: string;
      since?: Instant;
    },
  ): Promise<Page<StepRow & { title: string; number: number }>>;
  /** By status. */
  stepCounts(): Promise<Record<string, number>>;
  step(id: string): Promise<StepRow | null>;
  /** Oldest first. */
  runs(item: string): Promise<RunRow[]>;
  transcript(run: string, afterLine: number): Promise<(TranscriptEntry & { line: number })[]>;
  /** Newest first. */
  diffs(filter: Paging & { field?: string }): Promise<Page<DiffRow>>;
  /** Most diffs first. */
  fieldRecords(since: Instant): Promise<FieldRecord[]>;
  totals(since: Instant): Promise<Totals>;
  /** `count` periods of whole UTC hours, one after another. */
  insights(from: Instant, periodMs: number, count: number): Promise<Period[]>;

  /** Up to `limit` events after the cursor, in commit order. */
  events(after: number, limit: number): Promise<Recorded[]>;
  latestCursor(): Promise<number>;
  /** Every event after the cursor, once and in order, until the signal aborts. Survives a database restart. */
  follow(after: number, signal: AbortSignal): AsyncIterable<Recorded>;
  /** Calls back after commits on that channel, and after a reconnect. Returns the way to stop. */
  listen(channel: "events" | "outbox" | "transcripts", onChange: () => void): () => void;
}

export interface ImportReport {
  events: number;
  blobs: number;
}

/** What only an admin does. */
export interface Maintenance {
  /** Drops every projection and makes it again from the events. Returns how many were read. */
  rebuild(): Promise<number>;
  /** JSON Lines, without their line ends. */
  exportLog(): AsyncIterable<string>;
  /** Into a database with no items. All or nothing: throws `Refused`, naming the line at fault. */
  importLog(lines: AsyncIterable<string>): Promise<ImportReport>;
  /** Deletes a finished item's events, rows, blobs and transcripts. Throws `Refused` if it is unfinished. */
  deleteItem(id: string): Promise<void>;
  setSecret(repo: string, name: string, value: string | null): Promise<void>;
  secretNames(repo: string): Promise<string[]>;
}
