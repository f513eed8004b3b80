import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";
import { startGitHubSim } from "../../packages/github-sim/src/index";
import { migrate, openSupervisor } from "../../packages/supervisor/src/index";
import { USUAL_WORK } from "./agent/director";
import { clone, git, temporaryFolder } from "./project/checkout";
import { eventually } from "./project/issues";
import type { Json } from "./stack";

const REPO = "acme/shop";
const AGENT = `if [ "$CHECKWEIGH_ROLE" = implement ]; then ${USUAL_WORK}; fi`;
const inCheckout = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const cleanUps: (() => unknown)[] = [];

test.afterAll(async () => {
  for (const cleanUp of cleanUps.toReversed()) await cleanUp();
});

/** A real `checkweigh worker` in a folder of its own. It reaches GitHub through a proxy that can hold up a request. */
async function startWorker(github: string, env: Record<string, string>) {
  let trap: { route: RegExp; spring(body: Json): unknown } | null = null;
  const proxy = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const body = await buffer(request).catch(() => Buffer.of());
    if (trap?.route.test(`${method} ${url}`)) {
      const { spring } = trap;
      trap = null;
      await spring(JSON.parse(body.toString()));
    }
    forward(github + url, { method, headers, agent: false }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers)),
    )
      .on("error", () => response.destroy())
      .end(body);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const GITHUB_API_URL = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/api/v3`;

  const args = ["worker", "--data", temporaryFolder(), "--runner-command", AGENT, "--no-sandbox"];
  const child = spawn(process.execPath, [inCheckout("bin/checkweigh.js"), ...args], {
    env: { PATH: process.env.PATH, HOME: temporaryFolder(), GITHUB_API_URL, ...env },
  });
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (log += chunk));
  cleanUps.push(() => {
    child.kill("SIGKILL");
    proxy.close().closeAllConnections();
  });
  await eventually(() => log).toContain("worker ready");

  return {
    signal: (name: NodeJS.Signals) => child.kill(name),
    log: () => log,
    /** Resolves once `act` has run on the next such request, which GitHub gets only then. */
    before: (route: RegExp, act: (body: Json) => unknown) =>
      new Promise(
        (resolve) => (trap = { route, spring: (body) => Promise.resolve(act(body)).then(resolve, resolve) }),
      ),
  };
}

test("two workers merge 30 issues once each, though one is frozen past its lease and the other killed", async () => {
  test.slow();
  const sim = await startGitHubSim({ dir: temporaryFolder(), ci: () => [{ name: "ci" }] });
  sim.createRepo({ name: REPO, files: { ".checkweigh.yml": "risk: { merge: low }\n" } });
  const supervisor = await openSupervisor({ dir: temporaryFolder() });
  cleanUps.push(() => sim.close(), supervisor.stop);
  const [postgres, temporal] = await Promise.all([supervisor.postgres(), supervisor.temporal()]);
  await migrate(postgres.url, inCheckout("prisma/migrations"));
  const env = {
    DATABASE_URL: postgres.url,
    TEMPORAL_ADDRESS: temporal.address,
    GITHUB_TOKEN: sim.token,
    CHECKWEIGH_URL: "http://127.0.0.1",
    CHECKWEIGH_SECRET: "s".repeat(32),
    CHECKWEIGH_REPOS: REPO,
    CHECKWEIGH_AGENTS: "15",
    CHECKWEIGH_POLL_SECONDS: "1",
    CHECKWEIGH_LAG_SECONDS: "2",
    CHECKWEIGH_PACING: "false",
  };
  const [frozen, killed] = await Promise.all([startWorker(sim.url, env), startWorker(sim.url, env)]);
  cleanUps.push(() => test.info().status === "passed" || console.error(frozen.log(), killed.log()));

  const rest = async (method: string, path: string, body?: object): Promise<Json> =>
    (await sim.as().rest(method, `/repos/${REPO}${path}`, body)).body;
  const pulls = (): Promise<Json[]> => rest("GET", "/pulls?state=all&per_page=100");
  const issues: number[] = [];
  const fileUpTo = async (count: number) => {
    while (issues.length < count)
      issues.push((await rest("POST", "/issues", { title: "Add a thing", labels: ["route:ready"] })).number);
  };

  // Its write reaches GitHub only after the other worker has taken the step over and made the same one.
  const thawed = frozen.before(/^POST .*\/pulls$/, async ({ head }) => {
    frozen.signal("SIGSTOP");
    await eventually(async () => (await pulls()).map((pull) => pull.head.ref), 180_000).toContain(head);
    frozen.signal("SIGCONT");
  });
  await fileUpTo(20);
  expect(await thawed).toBeUndefined();

  // Its write arrives, and nobody hears the reply.
  const died = killed.before(/^(POST|PUT) .*\/(labels|pulls|merge)$/, () => killed.signal("SIGKILL"));
  await fileUpTo(30);
  expect(await died).toBe(true);

  const unfinished = async () => {
    const all: Json[] = await rest("GET", "/issues?state=all&per_page=100");
    return all.filter(({ state }) => state === "open").map(({ number }) => number);
  };
  await eventually(unfinished, 720_000).toEqual([]);
  await eventually(() => rest("GET", "/branches")).toMatchObject([{ name: "main" }]);

  expect(await pulls()).toMatchObject(Array(30).fill({ merged_at: expect.any(String) }));
  expect(await rest("GET", "/issues/comments")).toEqual([]);
  expect(await git(await clone(sim.cloneUrl(REPO)), "rev-list", "--count", "HEAD")).toBe("31");
  for (const issue of issues) {
    expect(sim.readFile(REPO, `issue-${issue}.txt`)).toBe(`Done for ${issue}\n`);
    const { body } = await rest("GET", `/issues/${issue}`);
    const rows = body.match(/Landed as|Merged #/g);
    expect(rows).toEqual([...new Set(rows)]);
  }
});
