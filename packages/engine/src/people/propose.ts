import { clip, issueId, itemStream } from "@checkweigh/domain";
import type { Engine } from "../engine";
import { Refused } from "../ports/failures";
import { connectedRepo } from "../repo/connected";
import type { Desk, PersonActor } from "./desk";

export const MAX_OBJECTIVE_LENGTH = 20_000;

export async function propose(
  engine: Engine,
  actor: PersonActor,
  name: string,
  objective: string,
): ReturnType<Desk["propose"]> {
  const { store, clock } = engine;
  const text = objective.trim();
  if (!text || text.length > MAX_OBJECTIVE_LENGTH)
    throw new Refused(`An objective is 1 to ${MAX_OBJECTIVE_LENGTH} characters.`);
  const known = await connectedRepo(engine, name);
  // The issue would have no label, so the poll that ends the pause would not find it.
  if (known.pausedBecause)
    throw new Refused(`${name} is paused. Deal with its inbox entry first. ${known.pausedBecause}`);
  const repo = known.name;

  const github = engine.github.repo(repo);
  const title = clip(text.split(/\r?\n/, 1)[0] ?? text, 120);
  const issue = await github.createIssue({
    title,
    body: `## Description\n\n${text}`,
    labels: [],
    parent: null,
  });
  const item = issueId(repo, issue);
  // The loop fills in the URL too, should this read lag behind the write.
  const url = await github.readIssue(issue, { branch: null, projects: false }).then(
    (reading) => reading.issue.url,
    () => "",
  );
  await store.append(itemStream, item, {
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
