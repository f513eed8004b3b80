import { setTimeout as sleep } from "node:timers/promises";
import type { GitHubSim } from "@checkweigh/github-sim";
import type { Json, Stack } from "../e2e/stack";
import type { Random } from "../faults/time/random";
import type { Repo } from "./forge";
import type { Options } from "./options";

/** An issue, or a pull request that is adopted. */
export interface Work {
  repo: Repo;
  number: number;
  kind: string;
}

/** What the people, the faults and the gauges of one soak share. */
export class Soak {
  readonly filed: Work[] = [];
  /** How often each thing has happened. */
  readonly counts: Record<string, number> = {};
  /** What has not finished, as of the last look. */
  open: Work[] = [];
  isOver = false;

  constructor(
    readonly options: Options,
    readonly random: Random,
    readonly sim: GitHubSim,
    readonly stack: Stack,
  ) {}

  get finished(): number {
    return this.filed.length - this.open.length;
  }

  count(what: string): void {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }

  /** Calls the API as the admin. It waits out a server that is down, and gives null for a refusal. */
  async api(path: string, body?: object): Promise<Json> {
    while (!this.isOver) {
      const reply = await fetch(`${this.stack.dashboardUrl}/api/v1${path}`, {
        method: body ? "POST" : "GET",
        headers: { authorization: `Bearer ${this.stack.apiToken}`, "content-type": "application/json" },
        body: body && JSON.stringify(body),
      })
        .then(async (response) => ({ status: response.status, json: await response.json() }))
        .catch(() => null);
      if (reply && reply.status < 500) return reply.status < 300 ? reply.json : null;
      await sleep(1000);
    }
    return null;
  }

  async repeat(everyMs: number, act: () => Promise<void>): Promise<void> {
    while (!this.isOver) {
      await act();
      await sleep(everyMs);
    }
  }
}
