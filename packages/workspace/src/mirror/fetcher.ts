import { Unavailable, type Remote } from "@checkweigh/engine";
import { remoteConfig, withoutCredential } from "../git/remote";
import type { GitOptions, GitResult } from "../git/run-git";
import type { Known } from "./known";

/** A ref for each commit, so that two fetches seldom want one lock. They only tell the server what we have. */
export const FETCHED_REFS = "refs/fetched";

const FETCH = [
  "fetch",
  "--quiet",
  "--no-tags",
  "--no-write-fetch-head",
  "--no-recurse-submodules",
  "--prune",
];

/** What fetching needs of a mirror. */
interface FetchTarget {
  readonly known: Known;
  try(args: string[], options: GitOptions): Promise<GitResult>;
  line(args: string[], options: GitOptions): Promise<string>;
}

/** Runs one fetch at a time. Everyone who asks meanwhile shares the next. */
export class Fetcher {
  private running: Promise<unknown> = Promise.resolve();
  private next: { wanted: Set<string>; complaint: Promise<string> } | null = null;

  constructor(private readonly mirror: FetchTarget) {}

  async ensure(shas: string[], remote: () => Promise<Remote>): Promise<void> {
    const missing = await this.missing(shas);
    if (missing.length === 0) return;
    const batch = (this.next ??= this.queue(remote));
    for (const sha of missing) batch.wanted.add(sha);
    const complaint = await batch.complaint;
    // After a failed fetch the commit may be here even so: another process won the race, or asked for a bad one.
    const [lost] = complaint ? await this.missing(missing) : [];
    if (lost) throw new Unavailable(`Could not fetch commit ${lost.slice(0, 7)}: ${complaint}`);
  }

  private queue(remote: () => Promise<Remote>): NonNullable<Fetcher["next"]> {
    const wanted = new Set<string>();
    const complaint = this.running.then(async () => {
      this.next = null;
      const missing = [...wanted].filter((sha) => !this.mirror.known.commits.has(sha));
      return missing.length > 0 ? this.fetch(missing, await remote()) : "";
    });
    this.running = complaint.catch(() => undefined);
    return { wanted, complaint };
  }

  /** Returns git's complaint, if it had one. */
  private async fetch(shas: string[], remote: Remote): Promise<string> {
    // A pack appears whole or not at all, so a commit that is here has its history too.
    const config = { ...remoteConfig(remote), "fetch.unpackLimit": "1" };
    const input = shas.map((sha) => `+${sha}:${FETCHED_REFS}/${sha}\n`).join("");
    const { exitCode, stderr } = await this.mirror.try([...FETCH, "--stdin", "--", remote.url], {
      config,
      input,
    });
    if (exitCode === 0) {
      for (const sha of shas) this.mirror.known.commits.add(sha);
      return "";
    }
    // One unknown commit fails the whole batch, and a server on the old protocol serves only branches.
    if (/not our ref|unadvertised object/.test(stderr)) {
      await this.mirror.try([...FETCH, "--", remote.url, "+refs/heads/*:refs/heads/*"], { config });
    }
    return withoutCredential(stderr, remote) || "git fetch failed.";
  }

  /** The object of a tag counts as a commit does. */
  private async missing(shas: string[]): Promise<string[]> {
    const { commits } = this.mirror.known;
    const unknown = shas.filter((sha) => !commits.has(sha));
    if (unknown.length === 0) return [];
    const input = unknown.map((sha) => `${sha}\n`).join("");
    const listed = await this.mirror.line(["cat-file", "--batch-check=%(objecttype) %(objectname)"], {
      input,
    });
    for (const [, sha = ""] of listed.matchAll(/^(?:commit|tag) (\w+)$/gm)) commits.add(sha);
    return unknown.filter((sha) => !commits.has(sha));
  }
}
