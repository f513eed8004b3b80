import { SECOND, type Person } from "@checkweigh/domain";
import { commentOnDiscussion, openDiscussion } from "../ports/github/discussion-writes";
import { MAIN, RELEASE, type Scope } from "../ports/github/hub";
import { comment, createIssue } from "../ports/github/issue-writes";
import { addPull, moveBranch } from "../ports/github/pull-writes";
import type { Memory } from "./agents";
import { BROKEN, FRAGILE } from "./code";
import type { Route, Task } from "./setup";
import type { World } from "./world";

const COLLEAGUE: Person = { login: "colleague", canWrite: true, isBot: false, isViewer: false };

/** People ask for the world's work as it begins: with issues, pull requests of their own, and a discussion. */
export function askForWork(world: World, { tasks }: Memory): void {
  const { hub, time, random, setup, maintainer } = world;
  const soon = (act: () => unknown): unknown => time.after(random.between(0, 10 * SECOND), act);

  if (setup.routes.includes("release")) hub.write(maintainer, branchOffRelease);
  for (const [index, task] of setup.tasks.entries()) {
    const route = setup.routes[index] ?? "issue";
    soon(() =>
      tasks.set(route === "adopted" ? handOverPull(world, task) : fileIssue(world, task, route), task),
    );
  }
  if (setup.discussion) soon(() => discuss(world, `${setup.discussion} Why is it so?`));
}

/** The two bases differ, so that work which is built on the wrong one shows. */
function branchOffRelease(scope: Scope): void {
  const { site, commits } = scope;
  const root = commits.ancestry(site.branches[MAIN] ?? "").at(-1) ?? "";
  moveBranch(
    scope,
    RELEASE,
    null,
    commits.add([root], { ...commits.files(root), VERSION: "1.0\n" }, "Release"),
  );
}

function fileIssue({ hub, maintainer }: World, task: Task, route: Route): number {
  const hasTodos = task === "todos" || task === "conflict";
  const body = `Please add it.${hasTodos ? "\n\n## Todo\n\n- [ ] Build it\n- [ ] Test it" : ""}`;
  const labels = [...(route === "release" ? [`base:${RELEASE}`] : []), "route:ready"];
  return hub.write(maintainer, (scope) =>
    createIssue(scope, { title: "Add a thing", body, labels, parent: null }),
  );
}

/** Where there are checks it is often red, so that an agent has to mend it. */
function handOverPull({ hub, random, setup, maintainer }: World, task: Task): number {
  const isRed = setup.checksMs !== null && random.chance(0.5);
  const number = hub.write(COLLEAGUE, (scope) => {
    const [own, base] = [scope.nextNumber(), hub.site.branches[MAIN] ?? ""];
    const text = isRed ? BROKEN : task === "breaksBase" ? FRAGILE : `By hand for ${own}\n`;
    const head = `${COLLEAGUE.login}/${own}`;
    const files = { ...hub.commits.files(base), [`issue-${own}.txt`]: text };
    moveBranch(scope, head, null, hub.commits.add([base], files, "Add my thing"));
    return addPull(
      scope,
      { head, base: MAIN, title: "Add my thing", body: "Mine.", draft: false },
      () => own,
    );
  });
  hub.write(maintainer, (scope) => comment(scope, number, "/lfg"));
  return number;
}

/** The command is the discussion's own text, or a comment on it. */
function discuss({ hub, random, maintainer }: World, command: string): void {
  const isInComment = random.chance(0.5);
  hub.write(maintainer, (scope) => {
    const number = openDiscussion(scope, "A doubt", isInComment ? "I wonder." : command);
    if (isInComment) commentOnDiscussion(scope, `discussion${number}`, null, command);
  });
}
