import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { startGitHubSim, type GitHubSim } from "../../packages/github-sim/src/index";
import { createStore } from "../../packages/store/src/index";
import { openSupervisor, type Supervisor } from "../../packages/supervisor/src/index";
import { temporaryFolder } from "./project/checkout";
import { eventually, UNATTENDED } from "./project/issues";
import { composeConfig } from "./shipping/compose";
import { checkweigh, freePort, freshMachine, launch, succeed, type Launched } from "./shipping/programs";
import { startCheckweigh, type Json } from "./stack";

const REPO = "acme/shop";
const SECRETS = { POSTGRES_PASSWORD: "for-this-test", CHECKWEIGH_SECRET: "s".repeat(32) };
const AGENT = 'echo done > "issue-$CHECKWEIGH_ISSUE.txt" 2>/dev/null; true';
const backup = join(temporaryFolder(), "checkweigh.backup");
const running: Launched[] = [];
let sim: GitHubSim, external: Supervisor, services: Json, settings: Record<string, string>;
let env: Record<string, string>, ports: Record<string, string>, token: string;

test.describe.configure({ mode: "serial" });
test.beforeAll(async () => {
  sim = await startGitHubSim({ dir: temporaryFolder() });
  sim.createRepo({ name: REPO, files: { ".checkweigh.yml": UNATTENDED } });
  external = await openSupervisor({ dir: temporaryFolder() });
  const [postgres, temporal] = await Promise.all([external.postgres(), external.temporal()]);
  ports = { 4680: await freePort(), 4681: await freePort() };
  settings = {
    GITHUB_TOKEN: sim.token,
    GITHUB_API_URL: sim.apiUrl,
    CHECKWEIGH_REPOS: REPO,
    CHECKWEIGH_RUNNER: "shell",
    CHECKWEIGH_RUNNERS: JSON.stringify({ shell: { kind: "command", command: AGENT } }),
    CHECKWEIGH_POLL_SECONDS: "1",
    CHECKWEIGH_PACING: "false",
  };
  const dotEnv = { ...SECRETS, ...settings, CHECKWEIGH_URL: `http://127.0.0.1:${ports[4680]}` };
  const config = await composeConfig("docker-compose.yml", dotEnv);
  expect(config).toMatchObject({ code: 0, stderr: "" });
  // Compose prints a dollar sign doubled.
  services = JSON.parse(config.stdout.replaceAll("$$", "$")).services;
  env = { ...services.worker.environment, DATABASE_URL: postgres.url, TEMPORAL_ADDRESS: temporal.address };
});
test.afterEach(() => {
  if (test.info().status !== "passed")
    for (const { output } of running) console.error(output.stdout, output.stderr);
});
test.afterAll(async () => {
  await Promise.all(running.map((program) => program.stop()));
  await Promise.all([external.stop(), sim.close()]);
});

/** A container's command as a plain process: on loopback, on this test's ports, with a home of its own. */
function plain([program, ...args]: string[], extra = {}): Launched {
  const here = args.map((arg) =>
    arg.replace(/468[01]/, (port) => ports[port]).replace("0.0.0.0", "127.0.0.1"),
  );
  const argv = [...(program === "checkweigh" ? checkweigh : [program]), ...here];
  return launch(argv, { env: { ...freshMachine(), ...env, ...extra } });
}
const cli = (args: string[], extra = {}) => plain(["checkweigh", ...args], extra).ended;
const elsewhere = (...args: string[]) => launch([...checkweigh, ...args], { env: freshMachine() }).ended;
const healthOf = async (service: string) =>
  (await plain(services[service].healthcheck.test.slice(1)).ended).code;
const get = (path: string) =>
  fetch(env.CHECKWEIGH_URL + path, { headers: { authorization: `Bearer ${token}` } });
const problemsOf = ({ stdout }: { stdout: string }) =>
  JSON.parse(stdout).checks.filter(({ status }: Json) => status === "broken");

test("the Compose files have no default secret, and publish ports on loopback only", async () => {
  for (const name of Object.keys(SECRETS)) {
    const refused = await composeConfig("docker-compose.yml", { ...SECRETS, [name]: "" });
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining(`Set ${name}`) });
  }
  const published = Object.values(services).flatMap((service: Json) => service.ports ?? []);
  expect(published.map(({ host_ip }) => host_ip)).toEqual(Array(4).fill("127.0.0.1"));
  const { stdout } = await composeConfig("docker-compose.services.yml", {
    POSTGRES_PASSWORD: "for-this-test",
  });
  expect(Object.keys(JSON.parse(stdout).services)).toEqual(["postgres", "temporal", "temporal-ui"]);
});

test("a worker says which variables it lacks, and that the database needs migrating", async () => {
  expect(await cli(["worker"], { TEMPORAL_ADDRESS: "", CHECKWEIGH_SECRET: "" })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Set TEMPORAL_ADDRESS, CHECKWEIGH_SECRET."),
  });
  expect(await cli(["worker"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("checkweigh migrate"),
  });
});

test("the services' commands, as plain processes on external Postgres and Temporal, merge an issue", async () => {
  const migrated = await plain(services.migrate.command).ended;
  expect(JSON.parse(migrated.stdout).applied).toContainEqual(expect.stringMatching(/_initial$/));
  running.push(plain(services.web.command), plain(services.worker.command));
  const isUp = (url: string) =>
    fetch(url).then(
      ({ ok }) => ok,
      () => false,
    );
  await eventually(() => isUp(`${env.CHECKWEIGH_URL}/api/health`)).toBe(true);
  await eventually(() => isUp(`http://127.0.0.1:${ports[4681]}/health`)).toBe(true);
  expect([await healthOf("web"), await healthOf("worker")]).toEqual([0, 0]);
  token = JSON.parse((await cli(["login-link", "--token", "--json"])).stdout).apiToken;

  await sim.as().rest("POST", `/repos/${REPO}/issues`, { title: "Add a total", labels: ["route:ready"] });
  await eventually(async () => (await get(`/api/v1/items/${REPO}/1`)).json()).toMatchObject({
    outcome: "merged",
  });
  expect((await sim.as().rest("GET", `/repos/${REPO}/contents/issue-1.txt`)).status).toBe(200);

  const metrics = await (await get("/api/metrics")).text();
  expect(metrics).toContain('checkweigh_items{stage="merged"} 1\n');
  expect(metrics).toMatch(/^checkweigh_steps\{status="verified"\} [1-9]/m);
  expect((await fetch(`${env.CHECKWEIGH_URL}/api/metrics`)).status).toBe(401);
});

test("doctor passes a sound install, and names each part of a broken one", async () => {
  const sound = await cli(["doctor", "--json"], { CHECKWEIGH_REPOS: "" });
  expect(problemsOf(sound)).toEqual([]);
  expect(sound.code).toBe(0);
  expect(sound.stdout).toContain(`"${REPO} policy","status":"ok"`);

  sim.createRepo({ name: "acme/typo", files: { ".checkweigh.yml": "tests: []\ndelivery: boat\n" } });
  const { id, privateKey } = sim.app();
  const nothing = `127.0.0.1:${await freePort()}`;
  const broken = await cli(
    ["doctor", "--json", "--repo", "acme/typo", "--repo", "acme/gone", "--data", checkweigh[1]],
    {
      DATABASE_URL: `postgresql://checkweigh:hush@${nothing}/checkweigh`,
      TEMPORAL_ADDRESS: nothing,
      CHECKWEIGH_URL: `http://${nothing}`,
      GITHUB_APP_ID: String(id),
      GITHUB_APP_PRIVATE_KEY: privateKey,
    },
  );
  expect(broken.code).toBe(1);
  expect(broken.stdout).not.toContain("hush");
  expect(problemsOf(broken).map(({ part, detail }: Json) => `${part}: ${detail}`)).toEqual(
    [
      /^Postgres: .*Check DATABASE_URL/,
      /^Temporal: .*check TEMPORAL_ADDRESS/,
      /^Data folder: .*is not a folder/,
      /^acme\/typo policy: \.checkweigh\.yml:2: /,
      /^acme\/gone: .*not installed on acme\/gone/,
      /^Server: .*does not answer/,
    ].map((line) => expect.stringMatching(line)),
  );
});

test("a backup is taken while they run; then they stop cleanly, having logged only JSON", async () => {
  const admin = { env: { ...freshMachine(), ...env, CHECKWEIGH_TOKEN: token } };
  await succeed([...checkweigh, "secret", "set", "NPM_TOKEN"], admin, "kept safe");
  expect(await cli(["backup", backup])).toMatchObject({ code: 0 });
  expect(statSync(backup).mode & 0o777).toBe(0o600);

  for (const { code, stdout, stderr } of await Promise.all(running.map((program) => program.stop()))) {
    expect(code).toBe(0);
    for (const line of (stdout + stderr).trim().split("\n")) expect(line).toMatch(/^\{"level":\d+,.*\}$/);
  }
});

test("restore refuses a torn file and a database in use", async () => {
  const [torn, data] = [`${backup}.torn`, join(temporaryFolder(), "data")];
  writeFileSync(torn, readFileSync(backup).subarray(0, -9));
  expect(await elsewhere("restore", torn, "--data", data)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("is not a whole Checkweigh backup"),
  });
  expect(existsSync(data)).toBe(false);
  expect(await cli(["restore", backup])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("not empty"),
  });
});

test("restored on another host, it has the history, the logins and the secrets, and merges the next issue", async () => {
  const data = join(temporaryFolder(), "data");
  const restored = await elsewhere("restore", backup, "--data", data, "--json");
  expect(restored).toMatchObject({ code: 0 });
  const again = await elsewhere("backup", backup, "--data", data, "--json");
  expect(JSON.parse(again.stdout).rows).toBe(JSON.parse(restored.stdout).rows);

  const stack = await startCheckweigh(["--data", data], { ...settings, CHECKWEIGH_REPOS: "" });
  const { databaseUrl, secret } = JSON.parse(readFileSync(join(data, "instance.json"), "utf8"));
  const store = createStore({ url: databaseUrl, secret });
  try {
    expect(stack.apiToken).toBe(token);
    expect(await store.secrets(REPO)).toEqual({ NPM_TOKEN: "kept safe" });
    expect(await stack.api(`/items/${REPO}/1`)).toMatchObject({ outcome: "merged" });
    expect(await elsewhere("backup", backup, "--data", data)).toMatchObject({ code: 0 });
    const next = await stack.github("POST", `/repos/${REPO}/issues`, {
      title: "Add tax",
      labels: ["route:ready"],
    });
    await eventually(() => stack.api(`/items/${REPO}/${next.number}`).catch(() => ({}))).toMatchObject({
      outcome: "merged",
    });
  } finally {
    await store.close();
    await stack.stop();
  }
});
