import { expect, it } from "vitest";
import { People } from "./people";

const [viewer, writer] = [
  { id: 1, login: "operator" },
  { id: 2, login: "writer" },
];
const people = new People({
  viewer,
  repo: { permissions: { push: true } },
  assignable: [viewer, writer],
  listed: null,
});

it.each([viewer, writer])("does not take a migrated text for $login's, who migrated it", (user) => {
  expect(people.authorOf({ user, original_author: "" }).canWrite).toBe(true);
  expect(people.authorOf({ user, original_author: "writer" })).toMatchObject({
    canWrite: false,
    isViewer: false,
  });
});

it("knows the account of Gitea Actions for a bot that may not write", () => {
  expect(people.of({ id: -2, login: "gitea-actions" })).toMatchObject({ isBot: true, canWrite: false });
});
