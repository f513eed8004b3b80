import { expect, it } from "vitest";
import { NOW, person, Story } from "../../../test/story";
import { planNext } from "../../registry/items";
import { openTodos } from "./intake/text";

const said = (body, author = person("maintainer"), id = "C1") => ({ id, author, body, createdAt: NOW });
const unstarted = (comments, state = "open") => new Story().shows({ issue: { labels: [], comments, state } });
const started = (stage, comment) =>
  new Story()
    .given({ type: "item.started", by: "maintainer" }, { type: "item.moved", stage })
    .shows({ issue: { comments: [comment] } });

it.each([
  ["another bot", said("/lfg", person("helper[bot]", { isBot: true }))],
  ["Checkweigh", said("/lfg\n\n<!-- checkweigh:reply-1 -->", person("maintainer", { isViewer: true }))],
  ["someone who only mentions it", said("Try /lfg later.")],
])("neither starts nor replies to a command from %s", (_, comment) => {
  expect(unstarted([comment]).next()).toBeNull();
});

it.each([
  ["write access", unstarted([said("/lfg", person("outsider", { canWrite: false }))])],
  ["this issue is closed", unstarted([said("/lfg")], "closed")],
  ...["/retry", "/stop", "/reset", "/pivot left"].map((body) => ["not working on", unstarted([said(body)])]),
  ["say where to go", started("triage", said("/pivot"))],
  ["split into phases", started("phases", said("/pivot left"))],
  ["no work to throw away", started("triage", said("/reset"))],
])("replies why not: %s", (why, story) => {
  expect(story.next().commands).toMatchObject([
    { kind: "github.comment", body: expect.stringContaining(why) },
  ]);
});

it("tells an outsider only once", () => {
  const story = unstarted([said("/lfg", person("outsider", { canWrite: false }))]);
  expect(story.given({ type: "input.handled", ids: ["told-outsider"] }).next()).toBeNull();
});

it("gives an agent the todos that it had ticked, once /reset has thrown its work away", () => {
  const story = new Story().shows({
    issue: { body: "## Todo\n\n- [x] Model\n- [x] By hand\n- [ ] Screen\n" },
  });
  story.next();
  story.has({ attempt: { todos: { done: ["Model"] } } });
  expect(openTodos(story.input)).toEqual(["Screen"]);
  expect(openTodos(story.given({ type: "issue.reset" }).input)).toEqual(["Model", "Screen"]);
});

it.each(["/lfg", "/approve"])("is not stopped by an outsider who says %s 300 times", (command) => {
  const outsider = person("outsider", { canWrite: false });
  const comments = Array.from({ length: 300 }, (_, index) => said(command, outsider, `C${index}`));
  const story = started("ready").shows({ issue: { comments } });
  const refusal = story.next();
  expect(refusal.transition).toBe("refuseCommand");
  expect(story.given({ type: "step.superseded" }, ...refusal.facts).next().transition).toBe("assign");
});

it.each([
  [NOW, "acceptCommand"],
  ["2020-01-01T00:00:00Z", "assign"],
])("takes a month-old /stop only if it was said during the work: %s", (createdAt, transition) => {
  const { input } = started("ready", { ...said("/stop"), createdAt });
  const now = new Date(Date.parse(NOW) + 30 * 86_400_000).toISOString();
  expect(planNext({ ...input, now }).decision.plan.transition).toBe(transition);
});

it("remembers after a reset what the branch was built on, in case it is still there", () => {
  const story = started("working").given(
    { type: "branch.baseSeen", sha: "a".repeat(40) },
    { type: "issue.reset" },
  );
  expect(story.state.work.attempt.baseCommits).toEqual(["a".repeat(40)]);
});
