import { checksOf } from "../../world/checks";
import type { World } from "../../world/world";

const LAW = "only-what-was-seen";

/** "Checks passed" and "tests passed" are said only of what did. `divergence.ts` holds "verified" to the same. */
export function watchOnlyWhatWasSeen(world: World): void {
  const { hub, setup } = world;
  const green = new Set<string>();
  const pushed = new Set<string>();

  world.on("tested", ({ tree, passed }) => passed && green.add(tree));

  world.on("event", ({ event }) => {
    if (
      event.type !== "step.planned" ||
      !event.plan.reasons.some(({ message }) => /checks passed/i.test(message))
    )
      return;
    world.reached.add("checksPassedSaid");
    const sha = event.plan.restsOn.head ?? "";
    const unmet = checksOf(setup).find((name) => hub.site.checks[sha]?.[name]?.status !== "passed");
    if (unmet || setup.checksMs === null)
      world.fail(LAW, `“${event.plan.summary}” says that the checks passed, and ${unmet ?? "any"} has not.`);
  });

  world.on("landed", ({ method, args, command }) => {
    if (method === "moveBranch") pushed.add(String(args[2]));
    const fields = { openPull: args[0], updatePull: args[1] }[method] as
      { body?: string; head?: string } | undefined;
    if (!fields?.body?.includes("`check` passed")) return;
    world.reached.add("testsPassedSaid");
    const head = hub.site.branches[fields.head ?? hub.site.pulls[Number(args[0])]?.head ?? ""];
    if (!head) return;
    // The same step's push may have been dropped without a word. Its verification then says so, and holds the item.
    if (command?.step.plan.commands.some((one) => one.kind === "git.push" && green.has(one.tree))) return;
    // People may have pushed on top, so it is said of our newest commit or a later one.
    const history = hub.commits.ancestry(head);
    const since = history.slice(0, history.findIndex((sha) => pushed.has(sha)) + 1);
    if (!since.some((sha) => green.has(hub.commits.commit(sha).tree)))
      world.fail(LAW, `A pull request says that the tests passed, and they have not passed on ${head}.`);
  });
}
