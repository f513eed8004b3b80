import { issueId } from "@checkweigh/domain";
import { REPO } from "../stack/github";
import { copyToDays, writeOneDay } from "../stack/past-work";
import { withRig, type Rig } from "../stack/rig";
import { percentile, round, timed } from "../statistics";

const WAITING = 5;
const ROUNDS = 20;

/** What the screens ask for: a procedure and its input. */
const QUERIES: Record<string, [procedure: string, input?: object]> = {
  inbox: ["inbox.entries"],
  inboxCount: ["inbox.count"],
  lastDay: ["inbox.recent"],
  agents: ["agents.list"],
  issues: ["items.list", {}],
  issuesInStage: ["items.list", { standing: "merged" }],
  issueSearch: ["items.list", { search: "absent" }],
  stageCounts: ["items.standings", {}],
  issue: ["items.get", { id: issueId(REPO, 1) }],
  issueSteps: ["steps.list", { item: issueId(REPO, 1) }],
  issueRuns: ["items.runs", { id: issueId(REPO, 1) }],
  issueEvents: ["items.events", { id: issueId(REPO, 1) }],
  steps: ["steps.list", {}],
  stepSearch: ["steps.list", { search: "absent" }],
  diffsByField: ["steps.fields"],
  diffs: ["steps.diffs", { field: "issue.labels" }],
  insightsMonth: ["insights.get", { span: "month" }],
  insightsQuarter: ["insights.get", { span: "quarter" }],
  audit: ["audit", {}],
};

/** Over HTTP to the web app's tRPC routes, at 1,000 issues and again at 10,000. Some real issues wait in the inbox. */
export function measureDashboard(): Promise<object> {
  return withRig({ policy: "risk: { merge: high }\n" }, async (rig) => {
    const { store } = rig;
    for (const issue of await rig.file(WAITING)) await rig.label(issue);
    await rig.until("approvals wait", WAITING, async () => (await store.inbox()).length);
    // The worker would end these items as they are written, since their repository is not connected.
    process.kill(rig.stack.pids.worker, "SIGSTOP");
    const append = await writeOneDay(store).finally(() => process.kill(rig.stack.pids.worker, "SIGCONT"));
    const rebuild = { events: await store.latestCursor(), ms: round(await timed(() => store.rebuild())) };

    await copyToDays(store, 1, 9);
    const tenth = await timeQueries(rig);
    await copyToDays(store, 10, 99);
    const full = await timeQueries(rig);
    return {
      dashboardP95Ms: full.p95Ms,
      dashboard: { timesSlowerThanTenth: round(full.p95Ms / tenth.p95Ms), full, tenth, append, rebuild },
    };
  });
}

async function timeQueries({ stack, store }: Rig): Promise<{ p95Ms: number; [detail: string]: unknown }> {
  async function ask(procedure: string, input?: object): Promise<void> {
    const query = input ? `?input=${encodeURIComponent(JSON.stringify(input))}` : "";
    const response = await fetch(`${stack.dashboardUrl}/api/trpc/${procedure}${query}`, {
      headers: { authorization: `Bearer ${stack.apiToken}` },
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${procedure} answered ${response.status}: ${text}\n${stack.logs()}`);
  }

  const times = new Map<string, number[]>();
  for (const [name, query] of Object.entries(QUERIES)) {
    // The first call of a route loads its code.
    await ask(...query);
    const samples = [];
    while (samples.length < ROUNDS) samples.push(await timed(() => ask(...query)));
    times.set(name, samples);
  }
  return {
    issues: await store.prisma.item.count(),
    events: await store.prisma.event.count(),
    p95Ms: percentile([...times.values()].flat(), 0.95),
    p95MsByQuery: Object.fromEntries([...times].map(([name, samples]) => [name, percentile(samples, 0.95)])),
  };
}
