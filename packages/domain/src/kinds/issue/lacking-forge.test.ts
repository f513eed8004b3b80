import { expect, it } from "vitest";
import { check, landed, started, working } from "../../../test/stages";
import { NOW, person, sha } from "../../../test/story";
import { withoutBreaks } from "../../words/text/neutralise";
import { isPersonsDoing, markOf } from "./persons-doing";

const having = (capabilities) => ({ repository: { capabilities } });
const kindsIn = ({ commands }) => commands.map(({ kind }) => kind);
const commandIn = ({ commands }, kind) => commands.find((command) => command.kind === kind);

/** The plan that pushes an agent's run. */
function publishing(story, result = {}) {
  story.next();
  const change = { patch: "p1", tree: sha(4), isEmpty: false, conflictMarkers: [] };
  story.verify({ outcome: "changed", result: { todos: [], ...result }, change });
  const plan = story.next();
  expect(plan.transition).toBe("publish");
  return plan;
}

it("opens unfinished work as ready for review where there are no drafts", () => {
  const unfinished = { status: "continue", todos: ["The rest"] };
  expect(commandIn(publishing(working(), unfinished), "github.openPull").draft).toBe(true);
  const plan = publishing(working().shows(having({ drafts: false })), unfinished);
  expect(commandIn(plan, "github.openPull").draft).toBe(false);
  expect(plan.canRun).toBe(true);
});

it("blocks the filing of phases where there are no sub-issues, and tells a person", () => {
  const phases = ["Model", "Screen"].map((title) => ({ title, description: "", todos: [] }));
  const story = started()
    .given({ type: "issue.split", id: "a", phases }, { type: "item.moved", stage: "phases" })
    .shows(having({ subIssues: false }));
  const { canRun, reasons } = story.next();
  expect(canRun).toBe(false);
  expect(reasons[0].message).toBe(
    "The forge has no sub-issues, so this cannot be done: File the sub-issue “[Phase 1]: Model”.",
  );
  expect(story.state.wait.summary).toBe("Blocked: Split the issue into 2 phases");
});

it.each([
  [["base:release"], false],
  [["base:release", "route:review"], true],
])(
  "knows with no edit history that a phase has started only by a label that it did not give: %j",
  (labels, hasStarted) => {
    const commands = ["base:release", "route:ready"].map((label) => ({
      kind: "github.addLabel",
      issue: 3,
      label,
    }));
    const subIssues = [{ number: 3, state: "open", labels, body: "" }];
    const { snapshot } = started().shows({ ...having({ editHistory: false }), issue: { subIssues } });
    const step = { input: { mark: markOf(snapshot) }, plan: { commands, outcomes: [] } };
    const diff = {
      path: "subIssues[3].labels",
      comparison: "superset",
      expected: ["route:ready"],
      actual: labels,
    };
    expect(isPersonsDoing(diff, step, snapshot)).toBe(hasStarted);
  },
);

it("counts a job's first failure where jobs cannot be run again", () => {
  const checks = [{ ...check("test", "failed"), actions: { runId: "1", jobId: "2" } }];
  const red = () => landed().shows({ pull: { checks } }).given({ type: "checks.appeared" });
  expect(kindsIn(red().next())).toEqual(["github.rerunChecks"]);
  const story = red().shows(having({ rerun: false }));
  expect(story.next()).toMatchObject({ transition: "assign", canRun: true });
  expect(story.state.work.attempt.feedback).toMatchObject([{ kind: "checks" }]);
});

it("leaves the status out where there are no projects, and says so", () => {
  const policy = { project: { number: 1 } };
  const firstStep = (story) => story.given({ type: "item.moved", stage: "ready" }).next();
  expect(kindsIn(firstStep(started(policy)))).toContain("github.setStatus");
  const plan = firstStep(started(policy).shows(having({ projects: false })));
  expect(kindsIn(plan)).not.toContain("github.setStatus");
  expect(plan).toMatchObject({ canRun: true, notes: [expect.stringContaining("has no projects")] });
});

it("sets the status before it writes the body, so that only verification follows that write", () => {
  const plan = landed({ project: { number: 1 } })
    .shows({ pull: { state: "merged" } })
    .next();
  expect(kindsIn(plan).slice(-2)).toEqual(["github.setStatus", "github.editBody"]);
});

it("grades a change to the forge's own CI folder as critical, at the push and at the merge", () => {
  const files = [{ path: ".anvil/ci.yml", previousPath: null, status: "added", additions: 1, deletions: 0 }];
  const changed = { comparison: { diff: { files } } };
  const anvil = having({ ciPaths: [".anvil"] });
  expect(publishing(working().shows(changed)).risk).toBe("low");
  expect(publishing(working().shows(changed).shows(anvil)).risk).toBe("critical");
  expect(landed().shows(changed).next()).toMatchObject({ transition: "merge", risk: "high" });
  expect(landed().shows(changed).shows(anvil).next()).toMatchObject({
    transition: "merge",
    risk: "critical",
  });
});

it("keeps an agent's words from closing an issue in the forge's own syntax", () => {
  const closing = { keywords: ["closes", "implements"], references: ["#", "!"] };
  const summary = "Implements #7 and closes !8.";
  const plan = publishing(working().shows(having({ closing })), { summary });
  const { body } = commandIn(plan, "github.openPull");
  for (const text of [body, commandIn(plan, "git.push").message]) {
    expect(text).not.toMatch(/implements #7|closes !8/i);
    expect(withoutBreaks(text)).toContain(summary);
  }
  expect(body).toContain("Closes #1.");
});

it("closes the issue itself where the merge has not", () => {
  const story = landed()
    .shows(having({ closing: { keywords: [], references: ["#"] } }))
    .shows({ pull: { state: "merged", mergeCommit: sha(6) } });
  expect(kindsIn(story.next())).toContain("github.closeIssue");
});

it("names the setting where the repository has switched a feature off", () => {
  const phases = ["Model", "Screen"].map((title) => ({ title, description: "", todos: [] }));
  const story = started()
    .given({ type: "issue.split", id: "a", phases }, { type: "item.moved", stage: "phases" })
    .shows(having({ subIssues: false, switchedOff: { subIssues: "Enable Dependencies" } }));
  expect(story.next().reasons[0].message).toMatch(
    /^“Enable Dependencies” is off in the repository's settings/,
  );
});

it("asks nobody for another review where that would lift their request for changes", () => {
  const review = {
    id: "R1",
    author: person("reviewer"),
    state: "changesRequested",
    body: "No.",
    commit: sha(2),
    at: NOW,
  };
  const landing = (capabilities) => {
    const story = landed()
      .given({ type: "item.moved", stage: "working" }, { type: "issue.handedIn" })
      .shows({ ...having(capabilities), pull: { reviews: [review] } });
    const plan = story.next();
    expect(plan.transition).toBe("land");
    return kindsIn(plan);
  };
  expect(landing({})).toContain("github.requestReviews");
  expect(landing({ askingLiftsObjection: true })).not.toContain("github.requestReviews");
});

it("names the issue that a pull request depends on, and watches it", () => {
  const story = landed().shows({ pull: { mergeState: "blocked", blockedBy: [{ repo: null, number: 19 }] } });
  expect(story.next()).toMatchObject({ summary: expect.stringContaining("depends on #19."), watches: [19] });
});
