import type {
  AgentRow,
  DiffRow,
  InboxRow,
  Instant,
  ItemRow,
  Recorded,
  Risk,
  RunRow,
  SettledOffer,
  StepRow,
  StepResult,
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
  /** Held, and then found right when verified again by the step's own write: the mark of a flaky field. */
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

export type ItemOffer = SettledOffer & { item: string };

export interface ItemFilter {
  repo?: string;
  kinds?: ItemRow["kind"][];
  stages?: string[];
  standing?: string;
  /** Each word must be in the title, or name the item or its repository, as `3`, `#3` and `owner/name#3` do. */
  search?: string;
  parent?: number;
  pull?: number;
}

/** What screens and the public API read. All of it comes from projections. */
export interface Queries {
  /** Open entries, oldest first, each with its item's title. */
  inbox(): Promise<(InboxRow & { title: string | null })[]>;
  /** Every agent but those that are retired and hold no item. */
  agents(): Promise<(AgentRow & { item: ItemRow | null; run: RunRow | null })[]>;
  /** Most recently updated first. */
  items(filter: Paging & ItemFilter): Promise<Page<ItemRow>>;
  /** How many items the filter lets through, by standing. */
  standingCounts(filter: ItemFilter): Promise<Record<string, number>>;
  /** Of issues and discussions only. */
  stageCounts(): Promise<Record<string, number>>;
  item(id: string): Promise<ItemRow | null>;
  /** Newest first. Each word of `search` must match the item, the transition, the summary, a differing field or the hash. */
  steps(
    filter: Paging & {
      id?: string;
      item?: string;
      repo?: string;
      risks?: Risk[];
      statuses?: StepResult[];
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
  /** The repository's record of trust, newest first. */
  offers(repo: string): Promise<ItemOffer[]>;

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
  /** Rebuilds some of the streams whose rows a migration has marked as out of date. False if none was left. */
  rebuildOutdated(): Promise<boolean>;
  /** JSON Lines, without their line ends. */
  exportLog(): AsyncIterable<string>;
  /** Into a database with no items. All or nothing: throws `Refused`, naming the line at fault. */
  importLog(lines: AsyncIterable<string>): Promise<ImportReport>;
  /** Deletes a finished item's events, rows, blobs and transcripts. Throws `Refused` if it is unfinished. */
  deleteItem(id: string): Promise<void>;
  setSecret(repo: string, name: string, value: string | null): Promise<void>;
  secretNames(repo: string): Promise<string[]>;
}
