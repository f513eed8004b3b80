import type { Files } from "../ports/git";
import { MAIN, RELEASE } from "../ports/github/hub";
import { moveBranch } from "../ports/github/pull-writes";
import { atAwkwardMoments } from "./moments";
import { DOCS, policyOf } from "./setup";
import type { World } from "./world";

const LEAKED = "customers.csv";
export const MOVED_DOCS = ".github/workflows/docs.yml";

function without(files: Files, path: string): Files {
  return Object.fromEntries(Object.entries(files).filter(([other]) => other !== path));
}

/** People change the default branch under the work: they add to it, change the policy, move a file and force-push. */
export function changeBase(world: World): void {
  const { hub, random, setup } = world;
  const tip = (): string => hub.site.branches[MAIN] ?? "";
  const files = (): Files => hub.commits.files(tip());
  const moveTo = (what: string, sha: string): boolean =>
    world.act(`${what} on ${MAIN}: ${sha.slice(0, 7)}`, (scope) => moveBranch(scope, MAIN, tip(), sha));
  const push = (what: string, next: Files): boolean => moveTo(what, hub.commits.add([tip()], next, what));

  const beforeLeak = tip();
  if (setup.rates.baseRewritten) push(`adds ${LEAKED}`, { ...files(), [LEAKED]: "Private\n" });
  const leak = tip();

  /** The later commits are made again without it. */
  function dropLeak(): void {
    const history = hub.commits.ancestry(tip());
    if (!history.includes(leak)) return;
    const rewritten = history
      .slice(0, history.indexOf(leak))
      .reduceRight(
        (parent, sha) => hub.commits.add([parent], without(hub.commits.files(sha), LEAKED), sha),
        beforeLeak,
      );
    moveTo(`force-pushes ${LEAKED} away`, rewritten);
    world.emit("purged", LEAKED);
  }

  atAwkwardMoments(world, (_, boost) => {
    if (world.strikes("baseMoves", boost)) {
      const path = random.pick(["CHANGELOG.md", "README.md"]);
      push(`changes ${path}`, { ...files(), [path]: `By hand ${world.nextId()}\n` });
    }
    const release = hub.site.branches[RELEASE];
    if (release && world.strikes("baseMoves", boost)) {
      const sha = hub.commits.add(
        [release],
        { ...hub.commits.files(release), "README.md": `By hand ${world.nextId()}\n` },
        "Backport",
      );
      world.act(`changes README.md on ${RELEASE}`, (scope) => moveBranch(scope, RELEASE, release, sha));
    }
    if (world.strikes("policyChanges", boost)) {
      const merge = files()[".checkweigh.yml"]?.includes("merge: high") ? "low" : "high";
      push(`makes merges ${merge}`, { ...files(), ".checkweigh.yml": policyOf({ ...setup, merge }) });
    }
    const docs = files()[DOCS];
    if (docs && setup.tasks.includes("docs") && world.strikes("baseMovesFile", boost))
      push(`moves ${DOCS}`, { ...without(files(), DOCS), [MOVED_DOCS]: docs });
    if (world.strikes("baseRewritten", boost)) dropLeak();
  });
}
