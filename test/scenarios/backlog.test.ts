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
