import { expect, it } from "vitest";
import { openShop, SHOP } from "../testing/shop";
import { repositoryTests } from "./repository-tests";

async function finishedRuns({ sim, get }, ref = "main") {
  await sim.idle();
  return (await get(`/commits/${ref}/check-runs`)).check_runs;
}

it("runs each commit's own tests, in a clean environment", async () => {
  const shop = await openShop();
  expect(await finishedRuns(shop)).toEqual([]);
  shop.sim.commit(SHOP, {
    files: {
      ".checkweigh.yml": `\uFEFFtests:\r\n  - test -z "$VITEST"\r\n  - sh check.sh\r\n`,
      "check.sh": "true",
    },
  });
  shop.sim.commit(SHOP, { branch: "topic", files: { "check.sh": "echo wrong total >&2; exit 3" } });
  expect(await finishedRuns(shop)).toMatchObject([{ name: "tests", conclusion: "success" }]);
  const [failed] = await finishedRuns(shop, "topic");
  expect(failed.conclusion).toBe("failure");
  expect(await shop.get(`/actions/jobs/${failed.id}/logs`)).toMatch(/wrong total\n.*exit code 3/);
});

it("runs the tests of a .checkweigh.yml that is saved as UTF-16", async () => {
  const shop = await openShop({
    files: { ".checkweigh.yml": Buffer.from("\uFEFFtests: exit 1", "utf16le") },
  });
  expect(await finishedRuns(shop)).toMatchObject([{ name: "tests", conclusion: "failure" }]);
});

it("gives the tests the policy's variables and services", async () => {
  const shop = await openShop({
    files: {
      ".checkweigh.yml": JSON.stringify({
        env: { WORD: "up" },
        services: [{ run: 'echo $WORD > "$TMPDIR/s"; sleep 60', ready: 'test -s "$TMPDIR/s"' }],
        tests: ['grep up "$TMPDIR/s"'],
      }),
    },
  });
  expect(await finishedRuns(shop)).toMatchObject([{ name: "tests", conclusion: "success" }]);
});

it("ends tests that run too long", async () => {
  const shop = await openShop({
    ci: repositoryTests({ timeoutMs: 300 }),
    files: { ".checkweigh.yml": "tests: ['sleep 600 & sleep 600']" },
  });
  expect(await finishedRuns(shop)).toMatchObject([{ conclusion: "timed_out" }]);
});

it("runs only the failed jobs again", async () => {
  const shop = await openShop({
    ci: ({ attempt }) => [
      { name: "lint" },
      { name: "flaky", conclusion: attempt === 1 ? "failure" : "success" },
    ],
  });
  await shop.sim.idle();
  const [run] = (await shop.get("/actions/runs")).workflow_runs;
  expect(run.conclusion).toBe("failure");
  await shop.call(`POST /actions/runs/${run.id}/rerun-failed-jobs`);
  await shop.sim.idle();
  expect((await shop.get(`/actions/runs/${run.id}/jobs`)).jobs).toMatchObject([
    { name: "lint", run_attempt: 1 },
    { name: "flaky", run_attempt: 2, conclusion: "success" },
  ]);
  expect((await shop.call(`POST /actions/runs/${run.id}/rerun-failed-jobs`)).status).toBe(403);
});

it("leaves a pending check for the test to complete", async () => {
  const shop = await openShop({ ci: async () => [{ name: "slow", pending: true }] });
  const [run] = await finishedRuns(shop);
  expect(run.status).toBe("in_progress");
  await shop.call(`PATCH /check-runs/${run.id}`, { conclusion: "success" });
  expect(await finishedRuns(shop)).toMatchObject([{ status: "completed", conclusion: "success" }]);
});
