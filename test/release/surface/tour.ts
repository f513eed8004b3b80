import { readFileSync } from "node:fs";
import { join } from "node:path";
import { result, startDirector, type Director } from "../../e2e/agent/director";
import { clone, git, makeRepository, temporaryFolder, writeFiles } from "../../e2e/project/checkout";
import { fileIssue, itemOf } from "../../e2e/project/issues";
import { freshMachine, launch } from "../../e2e/shipping/programs";
import { until } from "../../e2e/shipping/recording";
import { startDemo, type Json, type Stack } from "../../e2e/stack";
import { shapeOf } from "./compare";

const POLICY = 'tests: ["true"]\ndelivery: train\nproposal: { when: never }\n';
const FILES = {
  "empty.yml": "",
  "lower.yml": "risk: { run: high }\n",
  "body.md": "## Todo\n\n- [x] One\n- [ ] [Manual] Two\n\n## Questions\n\n- [ ] Which?\n",
  "expected.json": '{"outcomes": [{"issue": {"number": 1, "labels": ["a"]}}]}',
  "actual.json": '{"issue": {"number": 1, "labels": []}}',
};

/** What a program sees of a running build. */
export interface Tour {
  /** By command: the exit code of each call, and the shape of the JSON that they printed. */
  exitCodes: Record<string, (number | null)[]>;
  replies: Json;
  openApi: Json;
  policyDefaults: Json;
  /** The variables that a command runner is given, with the value of those that do not vary. */
  runnerVariables: Record<string, string>;
}

type Call = (line: string, input?: string) => Promise<Json>;

/** Calls each command of a checkout's build that prints JSON, as a script would. */
export async function takeTour(checkout: string): Promise<Tour> {
  const bin = join(checkout, "bin/checkweigh.js");
  const director = await startDirector();
  const repo = await makeRepository({ ".checkweigh.yml": POLICY });
  const stack = await startDemo(
    ["--repo", repo, "--runner-command", director.command, "--agents", "0"],
    {},
    bin,
  );
  const printed: Record<string, Json[]> = { demo: [stack.ready] };
  const exitCodes: Tour["exitCodes"] = {};
  try {
    const [cwd, files] = [await clone(stack.cloneUrl), temporaryFolder()];
    writeFiles(files, FILES);
    const env = { ...freshMachine(), CHECKWEIGH_URL: stack.dashboardUrl, CHECKWEIGH_TOKEN: stack.apiToken };
    const start = (line: string, input?: string, more = {}) => {
      const args = line.split(" ").map((word) => word.replace("FILES", files).replace("DATA", stack.dataDir));
      return launch([process.execPath, bin, ...args, "--json"], { cwd, env: { ...env, ...more } }, input);
    };
    const note = (line: string, stdout: string, code?: number | null) => {
      const name = /^((agent|secret) )?\S+/.exec(line)![0];
      const reply = JSON.parse(stdout || "null");
      if (code !== undefined) (exitCodes[name] ??= []).push(code);
      (printed[name] ??= []).push(reply);
      return reply;
    };
    const callWith =
      (more: object): Call =>
      async (line, input) => {
        const { code, stdout } = await start(line, input, more).ended;
        return note(line, stdout, code);
      };
    const call = callWith({});

    await call("export FILES/log.jsonl");
    await call("import FILES/log.jsonl");
    const issue = await deliver(stack, director, call);

    const watch = start("watch --after 0");
    await until(stack, "an event", () => watch.output.stdout.includes("\n"));
    note("watch", (await watch.stop()).stdout.split("\n")[0]);
    await git(cwd, "fetch");
    const variables = await git(cwd, "show", "origin/master:variables.txt");
    const { databaseUrl } = JSON.parse(readFileSync(join(stack.dataDir, "instance.json"), "utf8"));
    await callWith({ DATABASE_URL: databaseUrl })("migrate");
    await call("secret set KEY", "a value");
    for (const line of [
      ...["secret list", "secret remove KEY", "pause", "resume", "rebuild"],
      ...["agent pause agent001", "agent drain agent001", "agent resume agent001"],
      ...["what-if FILES/lower.yml", `plan ${issue}`, `forget ${issue}`, "login-link --data DATA --token"],
      ...["backup FILES/backup --data DATA", "restore FILES/backup --data FILES/restored"],
      ...["body FILES/body.md", "verify FILES/expected.json FILES/actual.json"],
    ])
      await call(line);
    // What it finds, and so its exit code, depends on the machine.
    note("doctor", (await start(`doctor --data DATA --github-url ${stack.githubUrl}`).ended).stdout);
    const policyDefaults = await call("config FILES/empty.yml");

    return {
      exitCodes,
      replies: {
        properties: Object.fromEntries(Object.entries(printed).map(([name, all]) => [name, shapeOf(all)])),
      },
      openApi: await stack.api("/openapi.json"),
      policyDefaults,
      runnerVariables: Object.fromEntries(
        variables.split("\n").map((line) => line.replace(/=\/.*/, "=a path").split("=")),
      ),
    };
  } finally {
    await stack.stop();
    director.close();
  }
}

/** Takes one issue by hand and one by an agent to a train and its merge. Returns the agent's. */
async function deliver(stack: Stack, director: Director, call: Call): Promise<number> {
  const entry = (kind: string) =>
    until(stack, `an entry of kind ${kind}`, async () =>
      (await stack.api("/inbox")).entries.find((one: Json) => one.kind === kind),
    );
  const item = (issue: number, holds: (item: Json) => unknown) =>
    until(stack, `#${issue} to be ${holds}`, async () => holds((await itemOf(stack, issue)) ?? {}));

  const byHand = await fileIssue(stack, "Write it by hand");
  await until(stack, "a queue", async () => (await stack.api(`/repos/${stack.repo}/queue`)).issues[0]);
  for (const line of ["peek", `plan ${byHand}`, "pop"]) await call(line);
  await call("land");
  await call(`reject ${(await entry("approval")).id}`);
  await call(`abandon ${byHand}`);
  await item(byHand, ({ outcome }) => outcome);

  const { issue: proposed } = await call("propose Parse fortnights");
  await item(proposed, ({ waitingFor }) => waitingFor);
  for (const verb of ["stop", "retry", "abandon"]) await call(`${verb} ${proposed}`);

  // CHECKWEIGH_LAUNCH is the launcher's own mark on its processes, and is not public.
  director.on("List the variables", ({ issue }) =>
    director.runs(issue, "implement").length === 1
      ? result({ question: "Which ones?" })
      : "env | grep ^CHECKWEIGH_ | grep -v ^CHECKWEIGH_LAUNCH= > variables.txt",
  );
  director.on("Do something", () => result({ question: "What?" }));
  const vague = await fileIssue(stack, "Do something");
  await call("agent add");
  await call(`resolve ${(await entry("question")).id} abandon`);
  await item(vague, ({ outcome }) => outcome);

  const issue = await fileIssue(stack, "List the variables");
  const question = await entry("question");
  await call(`answer ${question.id} All`);
  await item(issue, ({ state, waitingFor }) => state === "landed" && /train/.test(waitingFor));
  await call(`train ${stack.repo}`);
  const { id } = await entry("approval");
  const train = (await stack.api("/items")).items.find(({ kind }: Json) => kind === "train");
  for (const line of ["status", "inbox", `plan ${train.pull}`, `approve ${id}`, `approve ${id}`])
    await call(line);
  await item(issue, ({ outcome }) => outcome);
  return issue;
}
