import { expect, it, onTestFinished } from "vitest";
import { createWorld, REPO } from "./world/world";

const approver = { kind: "person", name: "maintainer", role: "approver" };
const [MINUTE, HOUR] = [30_000, 1_800_000];

it("takes a burst of 50 issues to merges with no write refused, and merges while the rest must wait", async () => {
  // The simulator's limiter and the engine share one clock, which skips.
  let skipped = 0;
  const realNow = Date.now;
  Date.now = () => realNow() + skipped;
  onTestFinished(() => void (Date.now = realNow));
  const world = await createWorld({
    agents: 10,
    auth: "token",
    env: { CHECKWEIGH_PACING: "true", CHECKWEIGH_WRITE_LIMITS: `80/${MINUTE / 1000},200/${HOUR / 1000}` },
  });
  const { sim, store, operations } = world;
  world.driver.parts.skip = (ms) => void (skipped += ms);
  const pass = (ms) => {
    skipped += ms;
    return world.settle();
  };
  const approve = (entries) =>
    Promise.all(entries.map(({ id }) => operations.answer(approver, { id, verb: "approve" })));

  const issues = [];
  while (issues.length < 50) issues.push(await world.file());
  sim.setRateLimits({ writesPerMinute: 80, writesPerHour: 200, windowScale: 0.5 });
  const refused = [];
  sim.onExchange(
    ({ route, reply }) =>
      /rate limit/.test(reply?.message ?? reply?.errors?.[0].message) && refused.push(route),
  );
  sim.calls.reset();

  // Three minutes use up the hour's writes, but for those kept for merges.
  for (let minute = 0; minute < 4; minute += 1) await pass(MINUTE * 1.1);
  const [first] = await world.inbox();
  const { writes } = sim.calls;
  await approve([first]);
  await pass(MINUTE * 1.1);
  expect(sim.readFile(REPO, `issue-${first.issue}.txt`)).not.toBeNull();
  expect(sim.calls.writes).toBe(writes + 1);
  expect((await world.state(first.issue)).wait.summary).toBe("Keeping within the limits on writes.");

  for (let minute = 0; minute < 40 && (await store.unfinishedItems()).length > 0; minute += 1) {
    await approve(await world.inbox());
    await pass(minute % 4 === 0 ? HOUR * 1.1 : MINUTE * 1.1);
  }

  expect(refused).toEqual([]);
  for (const issue of issues) {
    expect((await world.state(issue)).outcome).toBe("merged");
    expect(sim.readFile(REPO, `issue-${issue}.txt`)).not.toBeNull();
  }
  expect(await world.pulls()).toHaveLength(50);
  const closed = await world.rest("GET", "/issues?state=closed&per_page=100");
  expect(closed.map(({ labels }) => labels)).toEqual(Array(100).fill([]));
  expect(await world.branches()).toEqual(["main"]);
}, 900_000);
