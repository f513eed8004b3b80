import { parseItemId, SECOND } from "@checkweigh/domain";
import { MAIN, type Scope } from "../ports/github/hub";
import { removeLabel, setBody, setIssueState } from "../ports/github/issue-writes";
import { merge, moveBranch, updatePull } from "../ports/github/pull-writes";
import { say } from "./objections";
import type { World } from "./world";

/** People act on GitHub at the worst moments: around Checkweigh's writes, in runs, and as a plan is approved. */
export function interfere(world: World): void {
  const { hub, random, time } = world;
  let edits = 0;

  function act(what: string, edit: (scope: Scope) => unknown, ends?: number): void {
    if (world.act(what, edit) && ends) world.emit("ended", ends);
  }

  function edit(issue: number): void {
    if (!hub.site.issues[issue]) return;
    const line = `Also mind point ${++edits}.`;
    act(`adds “${line}” to #${issue}`, (scope) =>
      setBody(scope, issue, `${line}\n\n${scope.site.issues[issue]?.body}`),
    );
    world.emit("edited", { issue, line });
  }

  function push(branch: string): void {
    const head = hub.site.branches[branch];
    if (!head) return;
    const path = random.pick(["notes.txt", "notes.txt", "README.md", "CODEOWNERS"]);
    const sha = hub.commits.add(
      [head],
      { ...hub.commits.files(head), [path]: `By hand ${world.nextId()}\n` },
      "Tweak",
    );
    act(`pushes ${path} to ${branch}: ${sha.slice(0, 7)}`, (scope) => moveBranch(scope, branch, head, sha));
  }

  function maybeAct(item: string, editBoost = 1, pushBoost = 1): void {
    const { kind, number } = parseItemId(item);
    const issues = kind === "issue" ? [number] : Object.keys(hub.site.issues).map(Number);
    if (issues.length === 0) return;
    const issue = random.pick(issues);
    const branch = Object.keys(hub.site.branches).find((name) => name.endsWith(`/${issue}`));
    const pull = Object.values(hub.site.pulls).find(({ head, state }) => head === branch && state === "open");
    if (world.strikes("personEdits", editBoost)) edit(issue);
    if (world.strikes("personPushes", pushBoost)) push(branch && random.chance(0.8) ? branch : MAIN);
    if (world.strikes("personCloses")) {
      if (pull && random.chance(0.5))
        act(`closes #${pull.number}`, (scope) => updatePull(scope, pull.number, { state: "closed" }), issue);
      else act(`closes #${issue}`, (scope) => setIssueState(scope, issue, "notPlanned"), issue);
    }
    if (!world.strikes("personMeddles")) return;
    const how = random.pick(["/stop", "/retry", "/reset", "/lfg", "unlabel", "merge", "delete"]);
    const label = hub.site.issues[issue]?.labels.at(-1);
    if (how.startsWith("/")) say(world, issue, how);
    if (how === "unlabel" && label && label !== "route:human-only" && label !== "do-not-merge")
      act(`takes ${label} off #${issue}`, (scope) => removeLabel(scope, issue, label));
    if (how === "merge" && pull)
      act(`merges #${pull.number}`, (scope) => merge(scope, pull.number, { sha: pull.headSha }), issue);
    if (how === "delete" && branch)
      act(
        `deletes ${branch}`,
        (scope) => moveBranch(scope, branch, scope.site.branches[branch] ?? null, null),
        pull && issue,
      );
  }

  world.on(
    "arriving",
    ({ attempt, method }) => attempt && maybeAct(attempt.item, method === "setBody" ? 2 : 0.2, 0.5),
  );
  world.on(
    "landed",
    ({ attempt }) => attempt && time.after(random.between(0, 300), () => maybeAct(attempt.item, 0.3, 0.5)),
  );
  world.on("runStarted", ({ item }) => time.after(random.between(0, 5 * SECOND), () => maybeAct(item)));
  world.on(
    "event",
    ({ event, stream }) => event.type === "step.approved" && time.after(0, () => maybeAct(stream, 1, 5)),
  );
}
