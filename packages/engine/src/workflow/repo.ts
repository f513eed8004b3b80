import type { Host } from "./host";

/** A busy default branch sends many wake-ups. Pausing this long after one lets a single poll cover several. */
const BURST_MS = 500;

export interface RepoHost extends Host {
  /** Polls the repository. Returns the time until the next poll, or null to wait for a wake-up. */
  sweep(): Promise<number | null>;
  sleep(ms: number): Promise<void>;
}

/** Polls a repository, so that no public address is needed and a lost webhook only costs time. */
export async function runRepoLoop(host: RepoHost): Promise<void> {
  const { wakeUp } = host;
  while (!host.shouldRestart()) {
    wakeUp.isPending = false;
    await host.waitForWakeUp(await host.sweep(), "Until the next poll");
    if (wakeUp.isPending) await host.sleep(BURST_MS);
  }
}
