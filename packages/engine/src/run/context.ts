import type { Base, ItemKey, Policy, TranscriptEntry } from "@checkweigh/domain";
import type { Engine } from "../engine";
import type { Guidance, Runners } from "../ports/runners";
import type { SetUpChanges, Start, Worktree } from "../ports/workspace";
import type { RunCommand } from "./end";
import type { LaunchInWorktree } from "./scripts";

export interface Run {
  engine: Engine;
  runners: Runners;
  signal: AbortSignal;
  key: ItemKey;
  index: number;
  command: RunCommand;
  policy: Policy;
  /** The branch that the work is to merge into. */
  onto: Pick<Base, "name" | "sha">;
  /** The item's branch, if it has one yet. */
  branch: string | null;
  secrets: Record<string, string>;
  guidance: Guidance;
  onEntry(entry: TranscriptEntry): void;
}

/** The agent's folder, as it was prepared. */
export interface Checkout {
  start: Start;
  worktree: Worktree;
  launch: LaunchInWorktree;
  setUp: SetUpChanges;
  setUpFailure: string | null;
  /** What was unpublished or edited in submodules before the agent ran. */
  inSubmodules: string[];
}
