import { clip, issueId, issueStream, repoId, repoStream } from "@checkweigh/domain";
import type { Engine } from "../engine";
import { policyOf } from "../observe/observe";
import { BrokenPolicy, Conflict, Refused } from "../ports/failures";
import { connectedRepo } from "../repo/connected";
import { whyPaused } from "../repo/pause";
import { fileObjective } from "./file-objective";
import type { Operations } from "./operations";
import type { PersonActor } from "./person";

export const MAX_OBJECTIVE_LENGTH = 20_000;

export async function propose(
  engine: Engine,
  actor: PersonActor,
  name: string,
  objective: string,
): ReturnType<Operations["propose"]> {
  const { store, clock, forge } = engine;
  const text = objective.trim();
  if (!text || text.length > MAX_OBJECTIVE_LENGTH)
    throw new Refused(`An objective is 1 to ${MAX_OBJECTIVE_LENGTH} characters.`);
  const repo = (await connectedRepo(engine, name)).name;
  await refuseUnlessWritable(engine, repo);

  const title = clip(text.split(/\r?\n/, 1)[0] ?? text, 120);
  const issue = await fileObjective(engine, actor, { repo, title, body: `## Description\n\n${text}` });
  const item = issueId(repo, issue);
  // The loop fills in the URL too, should this read lag behind the write.
  const url = await forge
    .repo(repo)
    .readIssue(issue, { branch: null, projects: false })
    .then(
      (reading) => reading.issue.url,
      () => "",
    );
  try {
    await store.append(issueStream, item, {
      version: 0,
      events: [
        { type: "item.described", title, url },
        { type: "issue.requested", by: actor.name },
      ],
      at: clock.now(),
      actor,
    });
  } catch (error) {
    // An earlier submission has started it.
    if (!(error instanceof Conflict)) throw error;
  }
  return { item, issue, url };
}

async function refuseUnlessWritable(engine: Engine, repo: string): Promise<void> {
  const { state } = await engine.store.load(repoStream, repoId(repo));
  const pause = await whyPaused(engine, state);
  if (pause) throw new Refused(`Work on ${repo} is paused. ${pause}`);
  const inShadow = `${repo} is in shadow mode, so Checkweigh files no issue there.`;
  if (state.isShadow)
    throw new Refused(`${inShadow} Turn shadow mode off in the dashboard, or file the issue yourself.`);
  try {
    if (policyOf(await engine.forge.repo(repo).readRepository()).shadow)
      throw new Refused(
        `${inShadow} Take \`shadow: true\` out of .checkweigh.yml, or file the issue yourself.`,
      );
  } catch (error) {
    throw error instanceof BrokenPolicy ? new Refused(error.message) : error;
  }
}
