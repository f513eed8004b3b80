import type {
  Capabilities,
  Check,
  DiscussionReading,
  Instant,
  Issue,
  Person,
  PullRequest,
} from "@checkweigh/domain";
import type { Change } from "@checkweigh/engine";
import { produce } from "immer";
import { Commits, type Files } from "../git";
import { EVERY_CAPABILITY } from "./capabilities";

export const REPO = "acme/shop";
export const MAIN = "main";
/** A second base, which only some worlds have. */
export const RELEASE = "release";
export const BASES = [MAIN, RELEASE];

export type StoredIssue = Omit<Issue, "subIssues" | "blockedBy"> & { blockers: number[] };
export type StoredPull = Omit<PullRequest, "mergeState" | "checks" | "checkSigns"> & {
  head: string;
  author: Person;
  createdAt: Instant;
};
export type StoredDiscussion = DiscussionReading["discussion"];

/** The latest try at a check. */
export interface Job {
  status: Check["status"];
  reruns: number;
}

/** What never changes in a world. */
export interface Traits {
  capabilities: Capabilities;
  hasMergeQueue: boolean;
  requiresSignatures: boolean;
}

/** All that the repository holds at one moment. */
export interface Site extends Traits {
  issues: Record<number, StoredIssue>;
  pulls: Record<number, StoredPull>;
  discussions: Record<number, StoredDiscussion>;
  branches: Record<string, string>;
  /** By commit, and then by name. */
  checks: Record<string, Record<string, Job>>;
  /** The checks that pull requests had before the world began. */
  usualChecks: string[];
}

export interface Scope {
  /** A draft. */
  site: Site;
  commits: Commits;
  by: Person;
  /** In whole seconds, as on GitHub. */
  at: Instant;
  nextId(): string;
  nextNumber(): number;
  announce(change: Change): void;
}

export interface Version {
  index: number;
  ms: number;
  site: Site;
  changes: Change[];
}

/** GitHub in memory. It keeps every version of the site, so that a read can be served an old one. */
export class Hub {
  readonly commits = new Commits();
  readonly versions: Version[];
  latest: Version;
  onChange: (version: Version) => void = () => undefined;
  private lastId = 0;
  private lastNumber = 0;

  constructor(
    private readonly clock: { ms: number; now(): Instant },
    files: Files,
    traits: Traits = { capabilities: EVERY_CAPABILITY, hasMergeQueue: false, requiresSignatures: false },
  ) {
    const branches = { [MAIN]: this.commits.add([], files, "Initial commit") };
    this.latest = {
      index: 0,
      ms: -Infinity,
      site: { issues: {}, pulls: {}, discussions: {}, branches, checks: {}, usualChecks: [], ...traits },
      changes: [],
    };
    this.versions = [this.latest];
  }

  get site(): Site {
    return this.latest.site;
  }

  asOf(ms: number): Version {
    return this.versions.findLast((version) => version.ms <= ms) ?? this.latest;
  }

  write<Result>(by: Person, edit: (scope: Scope) => Result): Result {
    const { site, changes, result } = this.tryOut(by, edit);
    if (site === this.site) return result;
    this.latest = { index: this.versions.length, ms: this.clock.ms, site, changes };
    this.versions.push(this.latest);
    this.onChange(this.latest);
    return result;
  }

  /** What a write would do, with nothing kept. */
  tryOut<Result>(
    by: Person,
    edit: (scope: Scope) => Result,
    before = this.site,
  ): { site: Site; changes: Change[]; result: Result } {
    const changes: Change[] = [];
    let result: Result | undefined;
    const site = produce(before, (draft) => {
      result = edit({
        site: draft,
        commits: this.commits,
        by,
        at: `${this.clock.now().slice(0, 19)}Z`,
        nextId: () => `node${++this.lastId}`,
        nextNumber: () => ++this.lastNumber,
        announce: (change) => changes.push(change),
      });
    });
    return { site, changes, result: result as Result };
  }
}
