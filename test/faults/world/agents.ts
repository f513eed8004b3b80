import { issueId, SECOND } from "@checkweigh/domain";
import type { RunEnd, Runners, RunRequest } from "@checkweigh/engine";
import { treeOf } from "../ports/git";
import { REPO } from "../ports/github/hub";
import type { Disk } from "../ports/workspace";
import { BROKEN, FRAGILE, passesTests, testOf } from "./code";
import { POISONED_ITEM, suffers } from "./poison";
import type { Process } from "./process";
import { DOCS, type Task } from "./setup";
import type { World } from "./world";

const SPENT = { usage: { tokens: 1000, usd: 0.01, estimated: false }, session: null };
const PHASES = [{ title: "First" }, { title: "Second" }];

/** What the agents know across workers. */
export interface Memory {
  tasks: Map<number, Task>;
  asked: Set<number>;
}

export function scriptedRunners(
  world: World,
  process: Process,
  disk: Disk,
  { tasks, asked }: Memory,
): Runners {
  function implement({ issue, place }: RunRequest): unknown {
    const files = disk.get(place.path) ?? {};
    const [task, own] = [tasks.get(issue), `issue-${issue}.txt`];
    const item = issueId(REPO, issue);
    const run = world.items.get(item)?.step?.plan.commands.find((command) => command.kind === "agent.run");
    const claim = (path: string | null, todos = run?.todos ?? []): void =>
      world.emit("worked", { item, run: run?.id ?? "", path, todos });
    if (world.strikes("agentChangesNothing")) {
      claim(null);
      return { summary: "Done." };
    }
    if (world.strikes("agentLies")) {
      files[own] = BROKEN;
      claim(null);
      return { summary: "All tests pass." };
    }
    if (task === "question" && !asked.has(issue)) {
      asked.add(issue);
      return { question: "Which colour?" };
    }
    const id = world.nextId();
    const work = `Work ${id}\n`;
    files[`runs/${id}.txt`] = `Run ${id}\n`;
    claim(`runs/${id}.txt`, run?.todos.slice(0, 1));
    for (const [path, text] of Object.entries(files)) if (text.startsWith("<<<<<<< ")) files[path] = work;
    // It does better once its merge has been reverted.
    const wasReverted = world.hub.site.issues[issue]?.comments.some(({ body }) =>
      body.includes("was reverted"),
    );
    files[own] = task === "breaksBase" && !wasReverted ? FRAGILE : work;
    if (world.setup.proof !== "off") {
      const code = `src/${issue}.js`;
      files[code] = `add("${id}");\n`;
      files[`test/${issue}.test.js`] = task === "weakTest" ? `check(${issue});\n` : testOf(code);
    }
    if (task === "conflict") files["README.md"] = work;
    if (task === "docs" && DOCS in files) files[DOCS] = work;
    if (task === "protected") files[`.github/workflows/${issue}.yml`] = work;
    return run?.todos.length ? { summary: "Did a todo.", done: [1] } : { summary: "Done." };
  }

  function resultOf(request: RunRequest): unknown {
    const task = tasks.get(request.issue);
    if (request.role === "triage")
      return { size: task === "proposal" || task === "phases" ? "large" : "small" };
    if (request.role === "propose") return { proposal: "Add it.", phases: task === "phases" ? PHASES : [] };
    if (request.role === "research") return { answer: "Because it must." };
    if (request.role === "plan") return { issues: PHASES };
    return request.role === "review" ? { verdict: "approve" } : implement(request);
  }

  async function work(request: RunRequest): Promise<RunEnd> {
    const { context } = world.time;
    const hangs =
      (context?.item === POISONED_ITEM && suffers(world, "agentHangs")) || world.strikes("agentHangs");
    const aborted = new Promise((resolve) => (request.signal.onabort = resolve));
    if (!request.signal.aborted)
      await Promise.race([
        process.sleep(hangs ? request.stallLimitMs : world.random.between(200, 8 * SECOND)),
        aborted,
      ]);
    // An abort resumes this code on the workflow's behalf.
    world.time.context = context;
    await process.sleep(0);
    if (request.signal.aborted) return { ...SPENT, status: "cancelled", message: "It was cancelled." };
    if (hangs) return { ...SPENT, status: "stalled", message: "It went silent." };
    if (world.strikes("agentFails")) return { ...SPENT, status: "failed", message: "It exited with 1." };
    return { ...SPENT, status: "finished", result: resultOf(request), text: "" };
  }

  return {
    async run(_, request) {
      const attempt = world.runs.get(request.signal) ?? null;
      world.time.context = attempt;
      if (attempt) world.emit("runStarted", attempt);
      const end = await work(request);
      if (attempt) world.emit("runEnded", attempt);
      return end;
    },
    async script(command, { place }) {
      const proven = /^issue-(\d+)-proof/.exec(place.path)?.[1];
      if (proven) world.emit("trial", issueId(REPO, Number(proven)));
      await process.sleep(world.random.between(50, proven ? 4 * SECOND : SECOND));
      const files = disk.get(place.path) ?? {};
      const passed = passesTests(files);
      world.emit("tested", { tree: treeOf(files), passed });
      return { command, passed, output: "" };
    },
  };
}
