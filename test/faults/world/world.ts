import {
  repoId,
  type KnownItemEvent,
  type ItemState,
  type Person,
  type Recorded,
  type RepoState,
  type Step,
} from "@checkweigh/domain";
import { Refused } from "@checkweigh/engine";
import type { Write } from "../ports/github/github";
import { Hub, REPO, type Scope, type StoredPull } from "../ports/github/hub";
import { memoryStore } from "../ports/store";
import { Tables } from "../ports/tables";
import { Random } from "../time/random";
import { Scheduler } from "../time/scheduler";
import type { Fault } from "./faults";
import { Hindrances } from "./hindrances";
import type { Milestone } from "./milestones";
import { chooseSetup, filesOf, type Setup } from "./setup";

/** One try at one activity. */
export interface Attempt {
  item: string;
  /** Set for a run. */
  abort?: AbortController;
  /** Its heartbeat was missed, so the workflow has gone on without it. */
  isTimedOut: boolean;
  fence: number | null;
  /** The command whose start it last recorded, and when. */
  command: { step: Step; index: number; ms: number } | null;
  /** It has recorded a write of the status comment. */
  writesStatus?: boolean;
}

export interface ItemCommit extends Omit<Recorded<KnownItemEvent>, "cursor"> {
  before: ItemState;
  after: ItemState;
}

export interface SentWrite extends Write {
  attempt: Attempt | null;
  command: Attempt["command"];
  /** It arrives after the engine has given up on it, or on the worker that sent it. */
  isStraggler: boolean;
}

/** A person's "no". It covers one item, or with null the whole repository. */
export interface No {
  kind: "pause" | "shadow" | "stop" | "humanOnly" | "label" | "disconnect";
  item: string | null;
  /** What is said on GitHub can be missed by a read that lags. */
  where: "dashboard" | "github";
}

/** What the invariants and the people can hear of. */
interface Happenings {
  wake: null;
  event: ItemCommit;
  /** Checkweigh is calling the forge's port. */
  calling: { method: string; args: unknown[] };
  /** A write of Checkweigh's is about to reach GitHub. */
  arriving: SentWrite;
  landed: SentWrite;
  dropped: SentWrite;
  runStarted: Attempt;
  runEnded: Attempt;
  /** A person is approving this step, as it was shown to them. */
  approving: Step;
  /** The same, by a comment. It is for that plan, also if it is planned again under another id. */
  approvingByComment: Step;
  /** A person has added this line to an issue's body. */
  edited: { issue: number; line: string };
  /** A person closed this issue, or merged or closed its pull request. */
  ended: number;
  /** It is in effect from now. */
  saidNo: No;
  /** A person is about to take it back. */
  relenting: No;
  /** A person is about to tell this item to go on, with a retry or a command that implies one. */
  retrying: string;
  /** A person has rejected this step. */
  rejected: Step;
  /** Checkweigh, or the queue on its behalf, is about to merge this under that command. */
  merging: { pull: StoredPull; command: Attempt["command"]; by: "checkweigh" | "queue" };
  /** A force-push has taken this file off the base. */
  purged: string;
  /** The policy's tests have run on this tree. */
  tested: { tree: string; passed: boolean };
  /** A proof for this item is beginning to run the tests. */
  trial: string;
  /** A run is saying that it did these todos. `path` is a file that only it wrote, if it wrote any. */
  worked: { item: string; run: string; path: string | null; todos: string[] };
  /** A call for the poisoned item is about to hang or throw. */
  poisoning: null;
  /** A call for the poisoned item has failed. */
  poisoned: null;
}

export interface Violation {
  invariant: string;
  message: string;
}

/** What the parts of one seed's world share. */
export class World {
  readonly random: Random;
  readonly setup: Setup;
  readonly time = new Scheduler<Attempt>();
  readonly hub: Hub;
  readonly tables = new Tables(() => this.emit("wake", null));
  readonly store = memoryStore(this.tables, (recorded, before, after) => {
    if (recorded.stream === repoId(REPO)) this.repo = after as RepoState;
    if (!/^(issue|train|revert|chore|discussion):/.test(recorded.stream)) return;
    this.items.set(recorded.stream, after as ItemState);
    for (const path of (after as ItemState).waived)
      this.accepted.set(recorded.stream, new Set(this.accepted.get(recorded.stream)).add(path));
    this.emit("event", { ...recorded, before, after } as ItemCommit);
  });
  readonly items = new Map<string, ItemState>();
  /** By item, the paths in which a person has accepted a mismatch. A state forgets them when its item starts again. */
  readonly accepted = new Map<string, Set<string>>();
  /** Runs that share a trial of the default branch all resume in one context, so each is known by its signal. */
  readonly runs = new WeakMap<AbortSignal, Attempt>();
  readonly maintainer: Person;
  readonly viewer: Person;
  readonly struck = new Set<Fault>();
  readonly reached = new Set<Milestone>();
  readonly hindrances = new Hindrances();
  readonly trace: string[] = [];
  repo: RepoState | null = null;
  violation: Violation | null = null;
  rateLimitedUntil = 0;
  lastStruckMs = 0;
  private lastId = 0;
  private readonly listeners: { [Name in keyof Happenings]?: ((happening: Happenings[Name]) => void)[] } = {};

  constructor(
    seed: number,
    private readonly isTraced: boolean,
    fixed: Partial<Setup> = {},
  ) {
    this.random = new Random(seed);
    this.setup = { ...chooseSetup(this.random), ...fixed };
    const { capabilities, queueMs, requiresSignatures } = this.setup;
    this.hub = new Hub(this.time, filesOf(this.setup), {
      capabilities,
      hasMergeQueue: queueMs !== null,
      requiresSignatures,
    });
    const isShared = this.setup.credential === "token";
    this.maintainer = {
      login: "maintainer",
      accountId: "1",
      canWrite: true,
      isBot: false,
      isViewer: isShared,
    };
    this.viewer = isShared
      ? this.maintainer
      : { login: "checkweigh[bot]", canWrite: false, isBot: true, isViewer: true };
  }

  get isCalm(): boolean {
    return this.time.ms >= this.setup.calmMs;
  }

  get isDisconnected(): boolean {
    return this.repo?.isConnected === false;
  }

  /** A person's write to GitHub, which GitHub may refuse. Returns whether it was taken. */
  act(what: string, edit: (scope: Scope) => unknown, by = this.maintainer): boolean {
    try {
      this.hub.write(by, edit);
    } catch (error) {
      if (error instanceof Refused) return false;
      throw error;
    }
    this.log(() => `person ${what}`);
    return true;
  }

  nextId(): string {
    return `id${++this.lastId}`;
  }

  strikes(fault: Fault, boost = 1): boolean {
    const rate = this.setup.rates[fault];
    if (!rate || this.isCalm || !this.random.chance(rate * boost)) return false;
    this.struck.add(fault);
    this.lastStruckMs = this.time.ms;
    this.log(() => `FAULT ${fault}`);
    return true;
  }

  /** The line is made only in a replay, so making it must draw no random number. */
  log(line: () => string): void {
    if (this.isTraced) this.trace.push(`${(this.time.ms / 1000).toFixed(3).padStart(10)}  ${line()}`);
  }

  fail(invariant: string, message: string): void {
    this.violation ??= { invariant, message };
  }

  on<Name extends keyof Happenings>(name: Name, listener: (happening: Happenings[Name]) => void): void {
    const listeners: ((happening: Happenings[Name]) => void)[] = (this.listeners[name] ??= []);
    listeners.push(listener);
  }

  emit<Name extends keyof Happenings>(name: Name, happening: Happenings[Name]): void {
    for (const listener of this.listeners[name] ?? []) listener(happening);
  }
}
