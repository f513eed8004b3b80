import type {
  DomainEvent,
  InboxRow,
  Instant,
  ItemRow,
  QueuePlace,
  Recorded,
  RepoRow,
  Role,
  Stamp,
  Stream,
  TranscriptEntry,
  WaitReason,
  WakeTarget,
  WriteLimit,
} from "@checkweigh/domain";
import type { Queries } from "./queries";

export interface Loaded<State> {
  state: State;
  /** 0 for a stream with no events. */
  version: number;
}

export interface Append<Event> extends Stamp {
  /** The version that the events were decided on. */
  version: number;
  events: Event[];
}

/** Streams to wake, which is the default; inbox entries that have opened; Low steps that have run. */
export type OutboxChannel = "wake" | "inbox" | "digest";

export interface WorkerRow {
  id: string;
  /** The most runs at once, by runner. */
  runners: Record<string, number>;
  seenAt: Instant;
}

/** What the loop needs of the database. */
export interface Store extends Pick<Queries, "transcript"> {
  /** The stream's state now, or as it was at `version`. */
  load<State, Event extends DomainEvent>(
    stream: Stream<State, never, Event>,
    id: string,
    version?: number,
  ): Promise<Loaded<State>>;

  /**
   * Writes the events, their projections and their wake-ups in one transaction. If an agent or a merge turn
   * is then free, the items next in line for it are woken too. Throws `Conflict` if the stream is past
   * `version`, or if the item would take an agent or a turn that another has.
   */
  append<State, Event extends DomainEvent>(
    stream: Stream<State, never, Event>,
    id: string,
    append: Append<Event>,
  ): Promise<Loaded<State>>;

  /** A stream's events, oldest first. */
  history(id: string): Promise<Recorded[]>;

  /** Patches and planner inputs, kept for as long as their item is. Returns the SHA-256 that names it. */
  putBlob(item: string, bytes: Uint8Array): Promise<string>;
  getBlob(item: string, name: string): Promise<Uint8Array>;
  appendTranscript(item: string, run: string, entries: TranscriptEntry[]): Promise<void>;
  /** Deletes the transcripts of runs and of items that ended before then. */
  expireTranscripts(before: Instant): Promise<void>;

  /** Puts wake-ups in the outbox. */
  wake(targets: WakeTarget[]): Promise<void>;
  /** Keeps an item's wake-up that a pause of its repository has made useless for now. */
  putOffWake(repo: string, item: string): Promise<void>;
  /** Puts those in the outbox. */
  wakePutOff(repo: string): Promise<void>;
  /** Hands the waiting wake-ups to `deliver`, each id once, and removes them if it succeeds. Returns how many. */
  relay(deliver: (ids: string[]) => Promise<void>, channel?: OutboxChannel): Promise<number>;

  /** The free agent that this item may take, given those ahead of it in the queue; null if it must wait. */
  offerAgent(item: Pick<ItemRow, "id" | "repo" | "startedAt"> & QueuePlace): Promise<string | null>;
  /** How many landed items wait for a person. */
  countWaitingForPeople(): Promise<number>;
  /** Counts these writes if every limit has room for them. If not, returns when it will. */
  admitWrites(count: number, limits: WriteLimit[], now: Instant): Promise<Instant | null>;
  advertise(worker: WorkerRow): Promise<void>;
  /** Those heard from since then. */
  workers(since: Instant): Promise<WorkerRow[]>;
  isTurnFree(repo: string): Promise<boolean>;
  /** Of this transition's newest 200 judged steps in the repository, those verified or overtaken. */
  transitionRecord(repo: string, transition: string): Promise<{ asPredicted: number; total: number }>;
  /** Items with no outcome, in one repository or in all. */
  unfinishedItems(filter?: {
    repo?: string;
    waitingFor?: WaitReason[];
    /** Only those that have one of these numbers, or whose pull request has. */
    numbers?: number[];
  }): Promise<
    Pick<ItemRow, "id" | "repo" | "kind" | "number" | "pull" | "parent" | "waitReason" | "isWriting">[]
  >;
  /** The connected ones, or with `all` the disconnected ones too. */
  repos(which?: "all"): Promise<RepoRow[]>;
  /** Open or closed. */
  inboxEntry(id: string): Promise<InboxRow | null>;

  /** Where polling left off. Losing it costs one fuller poll. */
  pollCursor(repo: string): Promise<string | null>;
  savePollCursor(repo: string, cursor: string): Promise<void>;
  /** The person in Settings who has this account. A login that was listed and never used is bound to its id now. */
  personWith(account: { id: string; login: string }): Promise<{ name: string; role: Role } | null>;

  /** Decrypted, for set-up scripts. */
  secrets(repo: string): Promise<Record<string, string>>;
}
