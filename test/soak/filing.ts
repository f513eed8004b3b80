import { call, REPOS, type Repo } from "./forge";
import type { Soak, Work } from "./soak";

/** The most that is unfinished at once, so that the work arrives over time as a month's does. */
const AT_ONCE = 24;

/** The kinds that `agent.sh` knows, and `adopted`, in the order in which they are filed. It shares no factor with `REPOS`. */
const MIX = "add note adopted slip note workflow add fail note add add add add adopted add add add".split(
  " ",
);
/** One issue in this many hangs until its time is up, in place of its turn in the mix. */
const HANGS = 200;

/** Notes what has finished, and files more. */
export async function keepFiling(soak: Soak): Promise<void> {
  for (const work of soak.open) {
    const item = await soak.api(`/items/${work.repo}/${work.number}`);
    if (!item?.outcome) continue;
    soak.open = soak.open.filter((other) => other !== work);
    soak.count(`ended: ${item.outcome}`);
  }
  while (soak.open.length < AT_ONCE && soak.filed.length < soak.options.issues) {
    const count = soak.filed.length;
    const repo = REPOS[count % REPOS.length] as Repo;
    const kind = count % HANGS === HANGS / 2 ? "hang" : (MIX[count % MIX.length] as string);
    const work: Work = {
      repo,
      kind,
      number: await (kind === "adopted" ? openPull(soak, repo) : file(soak, repo, kind)),
    };
    soak.filed.push(work);
    soak.open = [...soak.open, work];
    soak.count(`filed: ${kind}`);
  }
}

async function file({ sim }: Soak, repo: Repo, kind: string): Promise<number> {
  const issue = { title: "Add a value", body: `Add it with a test. soak:${kind}`, labels: ["route:ready"] };
  return (await call(sim, `POST ${repo}/issues`, issue)).number;
}

async function openPull({ sim, filed }: Soak, repo: Repo): Promise<number> {
  const branch = `by-hand-${filed.length}`;
  sim.commit(repo, { branch, files: { [`notes/${branch}.txt`]: "Written by hand.\n" } });
  const { number } = await call(sim, `POST ${repo}/pulls`, {
    title: "Add a note",
    head: branch,
    base: "main",
  });
  await call(sim, `POST ${repo}/issues/${number}/comments`, { body: "/lfg" });
  return number;
}
