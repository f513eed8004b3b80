import { clip, issueId, issueStream, repoId, repoStream } from "@checkweigh/domain";
import type { Engine } from "../engine";
import { Refused } from "../ports/failures";
import { connectedRepo } from "../repo/connected";
import { whyPaused } from "../repo/pause";
import type { Operations } from "./operations";
import type { PersonActor } from "./person";

export const MAX_OBJECTIVE_LENGTH = 20_000;

export async function propose(
  engine: Engine,
  actor: PersonActor,
  name: string,
  objective: string,
): ReturnType<Operations["propose"]> {
  const { store, clock } = engine;
  const text = objective.trim();
  if (!text || text.length > MAX_OBJECTIVE_LENGTH)
    throw new Refused(`An objective is 1 to ${MAX_OBJECTIVE_LENGTH} characters.`);
  const repo = (await connectedRepo(engine, name)).name;
  const pause = await whyPaused(engine, (await store.load(repoStream, repoId(repo))).state);
  if (pause) throw new Refused(`Work on ${repo} is paused. ${pause}`);

  const forge = engine.forge.repo(repo);
  const title = clip(text.split(/\r?\n/, 1)[0] ?? text, 120);
  const issue = await forge.createIssue({
    title,
    body: `## Description\n\n${text}`,
    labels: [],
    parent: null,
  });
  const item = issueId(repo, issue);
  // The loop fills in the URL too, should this read lag behind the write.
  const url = await forge.readIssue(issue, { branch: null, projects: false }).then(
    (reading) => reading.issue.url,
    () => "",
  );
  await store.append(issueStream, item, {
    version: 0,
    events: [
      { type: "item.described", title, url },
      { type: "issue.requested", by: actor.name },
    ],
    at: clock.now(),
    actor,
  });
  return { item, issue, url };
}
