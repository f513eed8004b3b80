import { setTimeout as sleep } from "node:timers/promises";
import { call } from "./forge";
import type { Soak, Work } from "./soak";

type Meddling = (soak: Soak, work: Work) => Promise<unknown>;

const FEWEST_OPEN = 8;

const awhile = ({ random }: Soak): Promise<void> => sleep(random.between(2000, 8000));

/** Each takes back its own "no", so that the work can still finish. */
const MEDDLINGS: Record<string, Meddling> = {
  async "stops an item"(soak, { repo, number }) {
    await soak.api(`/items/${repo}/${number}/answer`, { verb: "stop" });
    await awhile(soak);
    await soak.api(`/items/${repo}/${number}/answer`, { verb: "retry" });
  },
  async "holds a merge"(soak, { repo, number }) {
    await call(soak.sim, `POST ${repo}/issues/${number}/labels`, { labels: ["do-not-merge"] });
    await awhile(soak);
    await call(soak.sim, `DELETE ${repo}/issues/${number}/labels/do-not-merge`);
  },
  async "pauses a repository"(soak, { repo }) {
    await soak.api("/pause", { repo });
    await awhile(soak);
    await soak.api("/resume", { repo });
  },
  async "edits an issue"({ sim }, { repo, number }) {
    const { body } = await call(sim, `GET ${repo}/issues/${number}`);
    await call(sim, `PATCH ${repo}/issues/${number}`, { body: `One more thought.\n\n${body ?? ""}` });
  },
  async "pushes to the base"({ sim, random }, { repo }) {
    sim.commit(repo, { files: { VERSION: `${random.between(1, 1e9)}\n` }, message: "Raise the version" });
  },
  async "pushes to a pull request"(soak, { repo, number }) {
    const { branch, pull, outcome } = (await soak.api(`/items/${repo}/${number}`)) ?? {};
    const isOpen = pull && !outcome && (await call(soak.sim, `GET ${repo}/pulls/${pull}`)).state === "open";
    if (isOpen)
      soak.sim.commit(repo, { branch, files: { [`notes/${number}.txt`]: `${soak.random.next()}\n` } });
  },
};

export async function meddle(soak: Soak): Promise<void> {
  // Otherwise the last few would take all of it, and one that is held every few seconds never catches a train.
  if (soak.open.length < FEWEST_OPEN) return;
  const [name, act] = soak.random.pick(Object.entries(MEDDLINGS));
  await act(soak, soak.random.pick(soak.open));
  soak.count(`a person ${name}`);
}
