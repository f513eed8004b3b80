import { issueId } from "@checkweigh/domain";
import { createLoop, enrol } from "@checkweigh/engine";
import { EVERY_CAPABILITY } from "./ports/github/capabilities";
import { memoryGitHub } from "./ports/github/github";
import { REPO } from "./ports/github/hub";
import { createIssue } from "./ports/github/issue-writes";
import { memoryWorkspace } from "./ports/workspace";
import { scriptedRunners } from "./world/agents";
import { engineOf } from "./world/worker";
import { World } from "./world/world";

export const ITEM = issueId(REPO, 1);

/** One issue and one worker, with no fault but the stale read that a test asks for. */
export async function open(setup = {}) {
  const world = new World(1, false, {
    rates: {},
    capabilities: EVERY_CAPABILITY,
    credential: "app",
    hasProject: false,
    hasChore: false,
    proof: "off",
    requiresSignatures: false,
    lagMs: 5000,
    delivery: "pr",
    queueMs: null,
    poison: null,
    lateCheck: null,
    ...setup,
  });
  const { hub, store, time } = world;
  const process = { sleep: async () => undefined };
  const scene = { world, stale: null, beforeWrite: () => undefined };
  const github = memoryGitHub(
    hub,
    () => scene.stale ?? hub.latest,
    async ({ method, edit }) => {
      scene.beforeWrite(method);
      return hub.write(world.viewer, edit);
    },
  );
  const disk = new Map();
  const workspace = memoryWorkspace(hub.commits, disk, github);
  const engine = {
    ...engineOf(world, process),
    store,
    forge: { capabilities: EVERY_CAPABILITY, repo: () => github },
    workspace: { repo: () => workspace },
  };
  const loop = createLoop(
    engine,
    scriptedRunners(world, process, disk, { tasks: new Map(), asked: new Set() }),
  );
  await enrol(engine, { repos: [REPO], agents: 1 });
  hub.write(world.maintainer, (scope) =>
    createIssue(scope, { title: "A thing", body: "Please.", labels: ["route:ready"], parent: null }),
  );

  async function take(next, item = ITEM) {
    if (next.do === "wait") time.ms += next.ms;
    if (next.do === "execute" || next.do === "verify") return loop[next.do](item, next.step);
    if (next.do === "run") await loop.run(item, next.step, 0, new AbortController().signal);
    return loop.plan(item);
  }
  return Object.assign(scene, { engine, loop, take });
}
