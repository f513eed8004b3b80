import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { issueId, issueStream, outcomeOf, parkingOf, type Role, type Verb } from "@checkweigh/domain";
import { createOperations, createLoop, enrol, Prover, readSettings, type Runners } from "@checkweigh/engine";
import { createGitHub } from "@checkweigh/github";
import { startGitHubSim, type Ci, type Rules } from "@checkweigh/github-sim";
import { createStore } from "@checkweigh/store";
import { createTestDatabase } from "@checkweigh/supervisor/testing";
import { createSyntax } from "@checkweigh/syntax";
import { createSpawner, createWorkspace } from "@checkweigh/workspace";
import { onTestFinished } from "vitest";
import { stringify } from "yaml";
import { functionRunners, usualAgent, type Agent, type Turn } from "./agent";
import { Driver } from "./driver";

export const REPO = "acme/shop";

const spawner = createSpawner(join(import.meta.dirname, "../../../apps/worker/dist/spawner.js"));

export interface WorldOptions {
  /** Becomes `.checkweigh.yml`. */
  policy?: object;
  files?: Record<string, string>;
  defaultBranch?: string;
  agent?: Agent;
  /** Real runners, in place of `agent`, given the folder that holds the worktrees. */
  runners?: (dir: string) => Runners;
  agents?: number;
  /** By default one check, `ci`, that passes. */
  ci?: Ci;
  rules?: Rules;
  /** By default the App. With `token`, the product writes as the maintainer. */
  auth?: "app" | "token";
  signingKey?: string;
  env?: Record<string, string>;
  /** An earlier world's GitHub, for a server with a new database on the same repository. */
  sim?: Awaited<ReturnType<typeof startGitHubSim>>;
}

export type World = Awaited<ReturnType<typeof createWorld>>;

/** The real engine on real Postgres and git, against the simulator. It is taken down when the test ends. */
export async function createWorld(options: WorldOptions = {}) {
  const dir = mkdtempSync(join(tmpdir(), "checkweigh-scenario-"));
  const [database, sim] = await Promise.all([
    createTestDatabase(),
    options.sim ?? startGitHubSim({ dir: join(dir, "github"), ci: options.ci ?? (() => [{ name: "ci" }]) }),
  ]);
  const policy = options.policy && { ".checkweigh.yml": stringify(options.policy) };
  if (!options.sim)
    sim.createRepo({
      name: REPO,
      defaultBranch: options.defaultBranch ?? "main",
      files: { "README.md": "# Shop\n", ...policy, ...options.files },
    });
  if (options.rules) sim.setRules(REPO, options.rules);

  const app = options.auth === "token" ? null : sim.app();
  const settings = readSettings({
    DATABASE_URL: database.url,
    TEMPORAL_ADDRESS: "unused",
    CHECKWEIGH_DATA: dir,
    CHECKWEIGH_URL: "http://127.0.0.1:4680",
    CHECKWEIGH_SECRET: "s".repeat(32),
    CHECKWEIGH_LAG_SECONDS: "3",
    CHECKWEIGH_PACING: "false",
    ...(app
      ? { GITHUB_APP_ID: String(app.id), GITHUB_APP_PRIVATE_KEY: app.privateKey }
      : { GITHUB_TOKEN: sim.token }),
    ...options.env,
  });
  const store = createStore({ url: database.url, secret: settings.CHECKWEIGH_SECRET });
  const faults: unknown[] = [];
  const turns: Turn[] = [];
  let [skipped, lastId, workers] = [0, 0, 0];
  const nowMs = () => Date.now() + skipped;
  const skip = (ms: number) => void (skipped += ms);

  function startWorker() {
    const engine = {
      store,
      settings,
      clock: { now: () => new Date(nowMs()).toISOString(), sleep },
      ids: { next: () => `id${++lastId}` },
      forge: createGitHub({ apiUrl: sim.apiUrl, credential: settings.credential, pacing: false }),
      workspace: createWorkspace({
        root: join(dir, `worker-${++workers}`),
        author: { name: "Checkweigh", email: "checkweigh@localhost" },
        signingKey: options.signingKey ?? null,
        diskLimitBytes: 2 ** 30,
        spawner,
      }),
      onFault: (error: unknown) => void faults.push(error),
    };
    const runners = options.runners?.(dir) ?? functionRunners(() => world.agent, turns);
    const worker = `worker-${workers}`;
    return {
      engine,
      loop: createLoop(engine, runners),
      /** It looks only when a story tells it to, so the others spend no time on proofs. */
      prover: new Prover(engine, { runners, syntax: createSyntax(), worker, mostAtOnce: 1 }),
      operations: createOperations(engine),
    };
  }

  async function rest(method: string, path: string, body?: unknown, token = sim.token) {
    const reply = await sim.as(token).rest(method, `/repos/${REPO}${path}`, body);
    if (reply.status >= 300)
      throw new Error(`${method} ${path} answered ${reply.status}: ${JSON.stringify(reply.body)}`);
    return reply.body;
  }

  const worker = startWorker();
  const driver = new Driver({ loop: worker.loop, store, skip, nowMs, idle: () => sim.idle() });
  const world = {
    ...worker,
    dir,
    sim,
    store,
    driver,
    /** Every run so far. */
    turns,
    agent: options.agent ?? usualAgent,
    skip,
    /** As the maintainer, or with another token. `path` is under the repository. */
    rest,

    /** Another worker, with an empty disk, takes over. */
    restart() {
      Object.assign(world, startWorker());
      driver.parts.loop = world.loop;
    },

    async settle() {
      await driver.settle();
      const bug = faults.find((error) => !/^(Unavailable|Refused)$/.test((error as Error).name));
      if (bug) throw bug;
    },

    /** Runs the next proof to its end, and settles. */
    async prove() {
      await world.prover.look();
      await world.prover.idle();
      await world.settle();
    },

    /** Files an issue, with the ready label unless told otherwise. */
    async file(
      fields: { title?: string; body?: string | null; labels?: string[] } = {},
      token?: string,
    ): Promise<number> {
      return (
        await rest("POST", "/issues", { title: "Add a thing", labels: ["route:ready"], ...fields }, token)
      ).number;
    },
    say: (issue: number, body: string, token?: string) =>
      rest("POST", `/issues/${issue}/comments`, { body }, token),
    issue: (issue: number) => rest("GET", `/issues/${issue}`),
    labels: async (issue: number): Promise<string[]> =>
      (await world.issue(issue)).labels.map(({ name }: { name: string }) => name).sort(),
    comments: async (issue: number): Promise<string[]> =>
      (await rest("GET", `/issues/${issue}/comments?per_page=100`)).map(({ body }: { body: string }) => body),
    pulls: () => rest("GET", "/pulls?state=all&per_page=100"),
    branches: async (): Promise<string[]> =>
      (await rest("GET", "/branches?per_page=100")).map(({ name }: { name: string }) => name).sort(),

    /** The issue's state, with the three things that stories ask most at its top. */
    async state(issue: number) {
      const { state } = await store.load(issueStream, issueId(REPO, issue));
      return {
        ...state,
        outcome: outcomeOf(state),
        parked: parkingOf(state),
        failures: state.setbacks.failures,
      };
    },
    /** Oldest first. */
    steps: async (issue: number) =>
      (await store.steps({ item: issueId(REPO, issue), limit: 200 })).rows.map(({ step }) => step).reverse(),
    /** Such as `land: verified`. */
    trail: async (issue: number) =>
      (await world.steps(issue)).map(({ plan, status }) => `${plan.transition}: ${status}`),
    inbox: () => store.inbox(),

    /** Answers the issue's inbox entry, or with null the repository's or a runner's, and settles. Throws if refused. */
    async answer(issue: number | null, verb: Verb, text?: string, role: Role = "admin") {
      const entry = (await store.inbox()).find((one) => one.issue === issue);
      if (!entry)
        throw new Error(
          `The inbox has nothing for ${issue}: ${JSON.stringify(issue && (await world.state(issue)).wait)}`,
        );
      const answered = await world.operations.answer(
        { kind: "person", name: "maintainer", role },
        { id: entry.id, verb, text },
      );
      if (!answered.ok) throw new Error(answered.message);
      await world.settle();
    },
  };

  onTestFinished(async () => {
    await Promise.all([options.sim ?? sim.close(), store.close()]);
    await database.drop();
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  });
  await enrol(world.engine, { repos: [REPO], agents: options.agents ?? 3 });
  return world;
}
