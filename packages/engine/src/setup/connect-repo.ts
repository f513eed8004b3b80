import {
  findRepo,
  repoId,
  repoStream,
  type Policy,
  type RepoIntent,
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
  isShadow: boolean;
}

/** Makes the labels that the repository's policy names, and starts to poll it. */
export async function connectRepo(
  engine: Engine,
  github: ForgeSetup,
  { actor, credential, name, isShadow }: Connection,
): Promise<void> {
  let repository: Repository;
  try {
    repository = await engine.forge.repo(name).readRepository();
    if (findRepo(await engine.store.repos(), repository.name)) return;
    await github.ensureLabels(credential, repository.name, labelsOf(policyOf(repository)));
  } catch (error) {
    throw error instanceof BrokenPolicy ? new Refused(`${name}: ${error.message}`) : error;
  }
  await tell(engine, actor, repository.name, { type: "connect", isShadow });
  await engine.store.wake([{ id: repoId(repository.name) }]);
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
