import type { Clock, Ids } from "./ports/clock";
import type { Forge } from "./ports/forge";
import type { Store } from "./ports/store";
import type { RepoWorkspace, Workspace } from "./ports/workspace";
import type { Settings } from "./settings/settings";

export type EngineSettings = Pick<
  Settings,
  | "CHECKWEIGH_URL"
  | "CHECKWEIGH_SECRET"
  | "CHECKWEIGH_RUNNER"
  | "CHECKWEIGH_LAG_SECONDS"
  | "CHECKWEIGH_TRANSCRIPT_DAYS"
  | "CHECKWEIGH_MAX_WAITING"
  | "CHECKWEIGH_LINKED_REPOS"
  | "CHECKWEIGH_COMMIT_NAME"
  | "CHECKWEIGH_COMMIT_EMAIL"
  | "writeLimits"
  | "usesForgeLimits"
  | "runners"
  | "credential"
>;

/** Everything outside that the engine works through. */
export interface Engine {
  store: Store;
  forge: Forge;
  workspace: Workspace;
  clock: Clock;
  ids: Ids;
  settings: EngineSettings;
  /** Told of errors that the engine has turned into a wait. */
  onFault?(error: unknown, stream: string): void;
}

export function gitOf({ workspace, forge, settings }: Engine, repo: string): RepoWorkspace {
  const remoteOf = (name: string) => () => forge.repo(name).remote();
  const listed = settings.CHECKWEIGH_LINKED_REPOS.map((name) => [name, remoteOf(name)] as const);
  return workspace.repo(repo, remoteOf(repo), Object.fromEntries(listed));
}

export function lagOf({ settings }: Engine): number {
  return settings.CHECKWEIGH_LAG_SECONDS * 1000;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
