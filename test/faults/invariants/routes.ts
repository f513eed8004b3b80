import { MAIN, RELEASE } from "../ports/github/hub";
import type { World } from "../world/world";

const INVARIANT = "route";

/** What an adopted pull request's author keeps to themselves. */
const AUTHORS_OWN = ["addLabel", "removeLabel", "changeLabels", "updatePull", "setDraft"];

/** Work merges into the base that was asked for, and an adopted pull request stays its author's. */
export function watchRoutes(world: World): void {
  const { hub } = world;

  world.on("arriving", ({ method, args: [subject, from, to] }) => {
    const named = typeof subject === "object" ? (subject as { number?: number }).number : subject;
    const pull = Object.values(hub.site.pulls).find(
      ({ author, number, nodeId, head }) =>
        !author.isViewer && [number, nodeId, head].some((name) => name === named),
    );
    if (!pull) return;
    if (AUTHORS_OWN.includes(method))
      world.fail(INVARIANT, `${method} changes #${pull.number}, which is adopted.`);
    if (method !== "moveBranch") return;
    world.reached.add("adoptedMended");
    if (!to || !hub.commits.ancestry(String(to)).includes(String(from)))
      world.fail(INVARIANT, `${pull.head} is adopted, and loses commits.`);
  });

  world.on("merging", ({ pull: { number, author, head, headSha, base } }) => {
    if (!author.isViewer) world.reached.add("adoptedMerged");
    if (base === RELEASE) world.reached.add("mergedIntoRelease");
    const { files } = hub.commits.compare(hub.site.branches[base] ?? "", headSha).diff;
    if (base === MAIN && files.some(({ path }) => path === "VERSION"))
      world.fail(INVARIANT, `#${number} brings ${RELEASE} into ${MAIN}.`);
    for (const { path } of head.startsWith("revert/") ? [] : files) {
      const issue = hub.site.issues[Number(/^issue-(\d+)\.txt$/.exec(path)?.[1])];
      if (issue?.labels.includes(`base:${RELEASE}`) && base !== RELEASE)
        world.fail(INVARIANT, `#${issue.number} is for ${RELEASE}, and #${number} merges it into ${base}.`);
    }
  });
}
