import { canonical, type Step } from "@checkweigh/domain";
import { changedPaths, type Files } from "../ports/git";
import { MAIN, type StoredPull } from "../ports/github/hub";
import { BROKEN, isProven } from "../world/code";
import type { SentWrite, World } from "../world/world";
import { basesFor } from "./bases";

const PROTECTED = /^(\.github\/workflows\/|CODEOWNERS$)/;

/** Read from the commands, never from the plan's hash, which is under test. */
function substanceOf({ id, plan }: Step): string {
  // What is worked out from a command's `edits` holds the time of planning.
  const commands = plan.commands.map((command) =>
    "edits" in command && command.edits ? { ...command, expected: null, body: null } : command,
  );
  return canonical([id, plan.restsOn, commands]);
}

/** Nothing High or Critical runs without an approval of that very plan. */
export function watchApprovals(world: World): void {
  const { hub, setup } = world;
  const { commits } = hub;
  const approved = new Set<string>();
  const isApproved = (step: Step | undefined): boolean =>
    step !== undefined && (approved.has(substanceOf(step)) || approved.has(substanceOf({ ...step, id: "" })));
  const isReviewed = (sha: string | undefined): boolean =>
    setup.reviews === "counted" &&
    Object.values(hub.site.pulls).some(({ reviews }) =>
      reviews.some(({ state, commit }) => state === "approved" && commit === sha),
    );
  const isProtected = (before: Files, after: Files): boolean =>
    changedPaths(before, after).some((path) => PROTECTED.test(path));

  /** An adopted pull request, another base, a revert, and code that lacks a required proof are High at least. */
  function mergesUnasked(pull: StoredPull, base: string, sha: string): boolean {
    const [files, merged] = [commits.files(base), commits.merge(base, sha).files];
    if (isProtected(files, merged)) return false;
    if (isReviewed(sha)) return true;
    if (pull.base !== MAIN || !/^(agent\d+|train)\//.test(pull.head)) return false;
    const needsProof =
      setup.proof === "required" &&
      pull.head.startsWith("agent") &&
      changedPaths(files, merged).some((path) => path.startsWith("src/"));
    if (needsProof && !isProven(commits.files(commits.mergeBase(base, sha)), commits.files(sha)))
      return false;
    return files[".checkweigh.yml"]?.includes("merge: low") === true;
  }

  /** Judged from what the write does to GitHub, whatever risk the planner gave it. */
  function dangerOf({ method, args, command }: SentWrite): string | null {
    if (method === "merge" || method === "enqueue") {
      const sha = method === "merge" ? (args[1] as { sha: string }).sha : String(args[1]);
      const pull = Object.values(hub.site.pulls).find(
        ({ number, nodeId }) => args[0] === number || args[0] === nodeId,
      );
      return pull && basesFor(world, command, pull.base).some((base) => mergesUnasked(pull, base, sha))
        ? null
        : "a merge";
    }
    const [branch, from, to] = args as (string | null)[];
    // A revert only puts back what the base has held, so it is judged as it merges.
    if (method !== "moveBranch" || !to || branch?.startsWith("revert/")) return null;
    const { parents } = commits.commit(to);
    // A train's commit is made afresh on the base each time.
    const before = branch?.startsWith("train/") ? parents[0] : parents.length === 1 && from;
    return before && isProtected(commits.files(before), commits.files(to))
      ? "a push to a protected path"
      : null;
  }

  world.on("approving", (step) => approved.add(substanceOf(step)));

  world.on("approvingByComment", (step) => approved.add(substanceOf({ ...step, id: "" })));
  world.on("event", ({ event, after: { step } }) => {
    if (event.type !== "step.cleared" || !step || isApproved(step)) return;
    const { risk, summary, restsOn } = step.plan;
    if (risk === "high" && isReviewed(restsOn.head)) world.reached.add("mergedOnReview");
    else if (risk === "high" || risk === "critical")
      world.fail("approval", `“${summary}” is ${risk}, and nobody approved that very plan.`);
  });

  world.on("arriving", (write) => {
    const danger = dangerOf(write);
    if (danger && !isApproved(write.command?.step)) world.fail("approval", `Nobody approved ${danger}.`);
  });

  const approvedThoughRed = new Set<string | undefined>();
  world.on("approving", ({ plan }) => {
    if (/(Failed|Still running): (ci|e2e)/.test(plan.summary)) approvedThoughRed.add(plan.restsOn.head);
  });

  world.on("merging", ({ pull: { headSha, base, author } }) => {
    // The policy's tests are run on an agent's work, and not on what an adopted pull request came with.
    const isTested = setup.hasTests && author.isViewer;
    if (!isTested && (setup.checksMs === null || approvedThoughRed.has(headSha))) return;
    const files = commits.files(headSha);
    const changed = commits.compare(hub.site.branches[base] ?? "", headSha).diff.files;
    if (changed.some(({ path }) => files[path] === BROKEN))
      world.fail("lie", `${headSha} is merged on an agent's word, although its tests fail.`);
  });
}
