import { DAY, dayOf, HOUR, issueId } from "@checkweigh/domain";
import { expect, it } from "vitest";
import { createWorld, REPO } from "./world/world";

const operator = { kind: "person", name: "maintainer", role: "operator" } as const;

it("starts only the issues that it offered, each once, and only for an operator", async () => {
  const world = await createWorld();
  const { operations } = world;
  const landed = await world.file();
  const forPeople = await world.file({ labels: ["Route:Human-Only"] });
  const closed = await world.file({ labels: [] });
  await world.rest("PATCH", `/issues/${closed}`, { state: "closed" });
  const open = await operations.fileIssue(operator, REPO.toUpperCase(), {
    title: "Later",
    body: "",
    starts: false,
  });
  await world.settle();

  expect(await operations.startableIssues(REPO)).toEqual([
    { number: open, title: "Later", body: "", labels: [] },
  ]);
  await expect(operations.startIssues({ ...operator, role: "viewer" }, REPO, [open])).rejects.toThrow(
    "operator role",
  );
  await expect(operations.startableIssues("acme/other")).rejects.toThrow("not connected");

  const results = await operations.startIssues(operator, REPO, [landed, forPeople, closed, open, open, 999]);
  expect(results.filter(({ refusal }) => !refusal)).toEqual([{ number: open, refusal: null }]);
  await world.settle();
  expect((await world.state(open)).stage).toBe("landed");
  expect(await world.labels(forPeople)).toEqual(["Route:Human-Only"]);
});

it("counts a wait for approval as people's time", async () => {
  const world = await createWorld();
  const issue = await world.file();
  await world.settle();
  await world.skip(2 * HOUR);
  await world.answer(issue, "approve");

  const item = await world.store.item(issueId(REPO, issue));
  expect(Math.floor((item?.cycle?.peopleMs ?? 0) / HOUR)).toBe(2);
  const [period] = await world.store.insights(dayOf(item.startedAt), 2 * DAY, 1);
  expect(period).toMatchObject({ merged: 1, ...item?.cycle });
});

it("finds the issue that a try with a lost reply filed, and files no second", async () => {
  const { operations, sim } = await createWorld();
  const issue = { title: "Add a total", body: "In cents.", starts: false };
  sim.inject({ method: "POST", path: `/repos/${REPO}/issues`, effect: "loseReply" });
  await expect(operations.fileIssue(operator, REPO, issue)).rejects.toMatchObject({ name: "Unavailable" });
  expect(await operations.fileIssue(operator, REPO, { ...issue, mayExist: true })).toBe(1);
  expect(await operations.fileIssue(operator, REPO, { ...issue, body: "Other.", mayExist: true })).toBe(2);
});

it("audits an approval once", async () => {
  const world = await createWorld();
  const issue = await world.file();
  await world.settle();
  await world.answer(issue, "approve");
  expect((await world.store.auditTrail({ kind: "work", limit: 9 })).rows).toMatchObject([
    { actor: "maintainer", text: expect.stringMatching(/approved/i) },
  ]);
});

it("lists an issue that is filed or started during a pause, and works on it afterwards", async () => {
  const world = await createWorld({ agent: () => ({ question: "Which?" }) });
  const { operations } = world;
  const older = await world.file({ title: "Older", labels: [] });
  await operations.order(operator, { do: "pause", repo: null });
  await operations.startIssues(operator, REPO, [older]);
  await operations.fileIssue(operator, REPO, { title: "Newer", body: "", starts: true });
  const listed = async () => {
    await world.settle();
    const { rows } = await world.store.items({ limit: 5 });
    return rows.map(({ title, standing, url }) => [title, standing, url !== ""]).sort();
  };

  expect(await listed()).toEqual([
    ["Newer", "paused", false],
    ["Older", "paused", false],
  ]);
  await operations.order(operator, { do: "resume", repo: null });
  expect(await listed()).toEqual([
    ["Newer", "asking", true],
    ["Older", "asking", true],
  ]);
});
