import {
  findRepo,
  repoId,
  repoStream,
  type Policy,
  type RepoIntent,
  type RepoRow,
  type Repository,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { send } from "../log/send";
import { policyOf } from "../observe/observe";
import type { PersonActor } from "../people/person";
import { BrokenPolicy, Refused } from "../ports/failures";
import type { ForgeSetup, NewLabel } from "../ports/forge-setup";
import { connectedRepo } from "../repo/connected";
import type { Credential } from "../settings/settings";

interface Connection {
  actor: PersonActor;
  credential: Credential;
  name: string;
  isShadow?: boolean;
}

/** `repo` is the name in its keys. */
export interface Connected {
  repo: string;
  was: "new" | "connected" | "disconnected";
}

/** Makes the labels that the repository's policy names, and starts to poll it. */
export async function connectRepo(
  engine: Engine,
  forge: ForgeSetup,
  { actor, credential, name, isShadow }: Connection,
): Promise<Connected> {
  let repository: Repository;
  let known: RepoRow | undefined;
  try {
    repository = await engine.forge.repo(name).readRepository();
    const repos = await engine.store.repos("all");
    // One that was renamed while it was disconnected is known only by the name that was asked for.
    known = findRepo(repos, repository.name) ?? findRepo(repos, name);
    if (known && !known.disconnectedBy) return { repo: known.name, was: "connected" };
    await forge.ensureLabels(credential, repository.name, labelsOf(policyOf(repository)));
  } catch (error) {
    throw error instanceof BrokenPolicy ? new Refused(`${name}: ${error.message}`) : error;
  }
  const repo = known?.name ?? repository.name;
  // The first poll reads everything afresh, since wake-ups were dropped while it was disconnected.
  await engine.store.savePollCursor(repo, "");
  await tell(engine, actor, repo, { type: "connect", isShadow });
  await engine.store.wake([{ id: repoId(repo) }]);
  return { repo, was: known ? "disconnected" : "new" };
}

export async function setShadow(
  engine: Engine,
  actor: PersonActor,
  name: string,
  isShadow: boolean,
): Promise<void> {
  await tell(engine, actor, (await connectedRepo(engine, name)).name, { type: "shadow", isShadow });
}

async function tell(engine: Engine, actor: PersonActor, name: string, intent: RepoIntent): Promise<void> {
  await send(engine, repoStream, repoId(name), intent, actor);
}

function labelsOf({ labels }: Policy): NewLabel[] {
  return [
    { name: labels.ready, color: "0e8a16", description: "Checkweigh starts work on this" },
    { name: labels.review, color: "5319e7", description: "Checkweigh has handed this over for review" },
    { name: labels.humanOnly, color: "b60205", description: "Checkweigh never touches this" },
  ];
}
