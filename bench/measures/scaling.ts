import { REPO } from "../stack/github";
import { withRig, type Rig } from "../stack/rig";
import { cpuMs, residentMb } from "../stack/usage";
import { round, timed } from "../statistics";

const USUAL = { comments: 20, threads: 10, checks: 15, repositories: 3 };
type Sizes = typeof USUAL;

const ASKS_FIRST = 'tests: ["true"]\nrisk: { merge: high }\nproof: false\n';
const REMARK = "This could be said more plainly, and with an example. ".repeat(8);

interface Cost {
  ms: number;
  cpuMs: number;
  memoryMb: number;
}

/** How much the cost of a round of issues grows when one thing is ten times as many. Over 10 is faster than the work. */
export async function measureScaling(): Promise<object> {
  const usual = await costAt(USUAL);
  const growth: Record<string, object> = {};
  for (const [name, count] of Object.entries(USUAL)) {
    const cost = await costAt({ ...USUAL, [name]: 10 * count });
    const grown = (what: keyof Cost): number => round(cost[what] / usual[what]);
    growth[name] = { time: grown("ms"), cpu: grown("cpuMs"), memory: grown("memoryMb") };
  }
  return { scaling: { usual, growth } };
}

/** Of the second round, since the first clones each repository. */
function costAt(sizes: Sizes): Promise<Cost> {
  const others = Array.from({ length: sizes.repositories - 1 }, (_, index) => `acme/shop-${index + 2}`);
  return withRig({ policy: ASKS_FIRST, others }, async (rig) => {
    // The first commit has had the check `tests`, so a pull request would wait for that one.
    const more = Array.from({ length: sizes.checks - 1 }, (_, index) => ({ name: `check ${index}` }));
    rig.sim.setCi(() => [{ name: "tests" }, ...more]);
    const repos = [REPO, ...others];
    await runRound(rig, repos, sizes, 1);
    const { worker, web } = rig.stack.pids;
    const cost = await runRound(rig, repos, sizes, 2);
    return { ...cost, memoryMb: residentMb(worker) + residentMb(web) };
  });
}

/** One issue in each repository. A visitor opens threads on each pull request, and it is then approved. */
async function runRound(
  rig: Rig,
  repos: string[],
  sizes: Sizes,
  nth: number,
): Promise<Omit<Cost, "memoryMb">> {
  const visitor = rig.sim.addUser("visitor", "read");
  const issues = new Map<string, number>();
  for (const repo of repos) {
    const [issue = 0] = await rig.file(1, repo);
    for (let count = 0; count < sizes.comments; count += 1)
      await rig.post(`${repo}/issues/${issue}/comments`, { body: `${count}: ${REMARK}` });
    issues.set(repo, issue);
  }
  await rig.sim.idle();

  const before = productCpuMs(rig);
  const ms = await timed(async () => {
    for (const [repo, issue] of issues) await rig.label(issue, repo);
    await rig.until("approvals asked for", repos.length, async () => (await rig.store.inbox()).length);
    for (const [repo, issue] of issues) {
      const comments = Array(sizes.threads).fill({ path: `note-${issue}.txt`, line: 1, body: REMARK });
      const { pull } = await rig.stack.api(`/items/${repo}/${issue}`);
      await rig.post(`${repo}/pulls/${pull}/reviews`, { event: "COMMENT", body: REMARK, comments }, visitor);
    }
    // The threads may make an approval stale, and it is then asked for again.
    await rig.until("issues finished", nth * repos.length, async () => {
      const asked = (await rig.store.inbox()).filter(({ kind }) => kind === "approval");
      if (asked.length > 0) await rig.stack.cli("approve", ...asked.map(({ id }) => id));
      return rig.store.prisma.item.count({ where: { outcome: "merged" } });
    });
  });
  return { ms: Math.round(ms), cpuMs: productCpuMs(rig) - before };
}

function productCpuMs({ stack }: Rig): number {
  const parts = Object.entries(cpuMs(stack)).filter(([part]) => part !== "simulator");
  return parts.reduce((sum, [, ms]) => sum + ms, 0);
}
