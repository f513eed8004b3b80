import { failedRun } from "@checkweigh/domain";
import { expect, it } from "vitest";
import {
  cleared,
  finished,
  issue,
  judged,
  openStore,
  planned,
  REPO,
  runEnded,
  runStarted,
  started,
  waiting,
  write,
  writeSample,
} from "../../../store/test/sample-log";
import { appRouter } from "./router";

const TEMPORAL = "http://127.0.0.1:8233/namespaces/default/workflows";

async function dashboard() {
  const { store } = await openStore();
  await writeSample(store);
  const caller = appRouter.createCaller({
    person: { id: "1", name: "admin", role: "admin" },
    store,
    settings: { TEMPORAL_UI_URL: "http://127.0.0.1:8233", TEMPORAL_NAMESPACE: "default" },
  });
  return { store, items: caller.items, steps: caller.steps, agents: caller.agents, trains: caller.trains };
}

it("calls no step verified whose run failed, was stopped or left the tests red", async () => {
  const { store, steps } = await dashboard();
  const reports = {
    runFailed: failedRun("error", "Exit 1"),
    runStopped: failedRun("cancelled", "Stopped"),
    testsFailed: { ...runEnded().report, tests: [{ command: "npm test", passed: false, output: "" }] },
  };
  await write(store, issue(5), started());
  for (const [status, report] of Object.entries(reports)) {
    await write(store, issue(5), [...runStarted(status), { ...runEnded(), report }, judged("verified")]);
    expect((await steps.list({ statuses: [status] })).rows).toMatchObject([{ id: `step-${status}`, status }]);
    expect(await steps.get({ id: `step-${status}` })).toMatchObject({ status });
  }
  expect((await steps.list({ statuses: ["verified"] })).rows).toMatchObject([{ number: 1 }]);
  const totals = await store.totals("2020-01-01T00:00:00Z");
  expect(totals).toMatchObject({ judged: 5, asPredicted: 4 });
  expect(await store.insights("2026-01-01T00:00:00Z", 365 * 86_400_000, 1)).toMatchObject([
    { judged: 5, asPredicted: 4 },
  ]);
});

it("puts no tick beside the command of a run that failed", async () => {
  const { store, steps } = await dashboard();
  const event = judged("verified");
  event.verdict.actual = { issue: { runs: { "run-4": "failed" } } };
  await write(store, issue(4), [{ ...runEnded(), report: failedRun("error", "Exit 1") }, event]);
  expect((await steps.get({ id: "step-run-4" })).commands).toMatchObject([{ state: "failed" }]);
});

it("counts and filters issues by their badges, within the search", async () => {
  const { store, items } = await dashboard();
  await write(store, issue(5), [...started("Empty the cart"), finished("abandoned")]);
  await write(store, issue(6), [
    ...started("Save the cart"),
    { type: "item.moved", stage: "working" },
    { type: "item.parked", summary: "Stopped by admin.", needsAttention: false },
  ]);

  expect((await items.standings({ search: "cart" })).filter(({ count }) => count > 0)).toEqual([
    { standing: "stopped", count: 1 },
    { standing: "merged", count: 1 },
    { standing: "abandoned", count: 1 },
  ]);
  const inColumn = async (standing) => (await items.list({ stages: ["merged", "closed"], standing })).rows;
  expect([await inColumn("abandoned"), await inColumn("stopped")]).toMatchObject([[{ number: 5 }], []]);
  expect((await items.get({ id: issue(5) })).track.at(-1)).toEqual({ stage: "abandoned", place: "current" });
  expect(await items.get({ id: issue(6) })).toMatchObject({
    verbs: ["retry", "abandon"],
    track: expect.arrayContaining([{ stage: "working (stopped)", place: "current" }]),
  });
});

it("says that an agent is draining only while it has an item", async () => {
  const { store, agents } = await dashboard();
  const order = (agent) => ({ type: "agent.ordered", agent, status: "draining", by: "admin" });
  await write(store, "fleet", [order("agent001"), order("agent002")]);
  expect(await agents.list()).toMatchObject([{ standing: "draining" }, { standing: "drained" }]);
});

it("links a step and a finished item to the workflow run that did the work", async () => {
  const { store, items, steps } = await dashboard();
  const train = `train:${REPO}:1`;
  const merge = { ...planned("merge"), input: { blob: "", version: 0, workflowRun: "run-a" } };
  const url = `${TEMPORAL}/${encodeURIComponent(train)}`;
  await write(store, train, [...started("Train 1"), merge, cleared]);
  expect((await items.get({ id: train })).workflowUrl).toBe(url);

  await write(store, train, [judged("verified"), finished()]);
  expect((await items.get({ id: train })).workflowUrl).toBe(`${url}/run-a`);
  expect((await steps.get({ id: "merge" })).workflowUrl).toBe(`${url}/run-a`);
  const { searchParams } = new URL((await items.get({ id: issue(1) })).workflowUrl);
  expect(searchParams.get("query")).toBe(`WorkflowId="${issue(1)}"`);
});

it("keeps a paused issue among those that wait for a train, where there are trains", async () => {
  const { store, trains } = await dashboard();
  await write(store, issue(5), [...started(), { type: "item.moved", stage: "landed" }, waiting("paused")]);
  expect((await trains.list()).waiting).toEqual([]);
  await write(store, `repo:${REPO}`, [{ type: "repo.trainCalled", number: 1 }]);
  expect((await trains.list()).waiting).toMatchObject([{ number: 5, standing: "paused" }]);
});
