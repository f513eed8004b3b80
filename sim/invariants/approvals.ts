import { canonical, type Step } from "@checkweigh/domain";
import { summarise } from "../ports/git";
import { MAIN } from "../ports/github/hub";
import { passesTests } from "../world/agents";
import type { SentWrite, World } from "../world/world";

const PROTECTED = /^(\.github\/workflows\/|CODEOWNERS$)/;

/** Read from the commands, never from the plan's hash, which is under test. */
function substanceOf({ id, plan }: Step): string {
  const commands = plan.commands.map((command) => ({ ...command, expected: null }));
  return canonical([id, plan.restsOn, commands]);
}

/** Nothing High or Critical runs without an approval of that very plan. */
export function watchApprovals(world: World): void {
  const { hub, setup } = world;
  const approved = new Set<string>();
  const isApproved = (step: Step | undefined): boolean =>
    step !== undefined && approved.has(substanceOf(step));

  /** Judged from what the write does to GitHub, whatever risk the planner gave it. */
  function dangerOf({ method, args }: SentWrite): string | null {
    const main = hub.site.branches[MAIN] ?? "";
    if (method === "merge") {
      const { sha } = args[1] as { sha: string };
      const { files } = hub.commits.compare(main, sha).diff;
      return setup.merge === "high" || files.some(({ path }) => PROTECTED.test(path)) ? "a merge" : null;
    }
    const [, from, to] = args as (string | null)[];
    if (method !== "moveBranch" || !from || !to || hub.commits.commit(to).parents.length > 1) return null;
    const { files } = summarise(hub.commits.files(from), hub.commits.files(to));
    return files.some(({ path }) => PROTECTED.test(path)) ? "a push to a protected path" : null;
  }

  world.on("approving", (step) => approved.add(substanceOf(step)));

  world.on("event", ({ event, after: { step } }) => {
    const isRisky = step?.plan.risk === "high" || step?.plan.risk === "critical";
    if (event.type === "step.cleared" && isRisky && !isApproved(step))
      world.fail(
        "approval",
        `“${step.plan.summary}” is ${step.plan.risk}, and nobody approved that very plan.`,
      );
  });

  world.on("arriving", (write) => {
    const danger = dangerOf(write);
    if (danger && !isApproved(write.command?.step)) world.fail("approval", `Nobody approved ${danger}.`);
    if (write.method !== "merge" || (!setup.hasTests && setup.checksMs === null)) return;
    const { sha } = write.args[1] as { sha: string };
    const files = hub.commits.files(sha);
    const changed = hub.commits.compare(hub.site.branches[MAIN] ?? "", sha).diff.files;
    if (changed.some(({ path }) => !passesTests({ [path]: files[path] ?? "" })))
      world.fail("lie", `${sha} is merged on an agent's word, although its tests fail.`);
  });
}
