import { expect, it } from "vitest";
import { latestChecks } from "./checks";

const job = (databaseId, name, conclusion, { event = "push", run = 1, suite = "COMPLETED" } = {}) => ({
  ...{ __typename: "CheckRun", id: `CR${databaseId}`, databaseId, name, conclusion },
  status: conclusion ? "COMPLETED" : "IN_PROGRESS",
  checkSuite: { status: suite, workflowRun: { databaseId: run, event, workflow: { name: "CI" } } },
});
const read = (...nodes) => latestChecks(nodes).map(({ name, status }) => `${name} ${status}`);

it("keeps a failure that the same job passed for another event", () => {
  expect(
    read(job(1, "test", "FAILURE", { event: "pull_request" }), job(2, "test", "SUCCESS", { run: 2 })),
  ).toEqual(["test failed", "test passed"]);
  expect(read(job(1, "test", "FAILURE"), job(2, "test", "SUCCESS", { run: 2 }))).toEqual(["test passed"]);
});

it("is pending between one job of a workflow and the next", () => {
  const suite = "IN_PROGRESS";
  const ended = [job(1, "lint", "SUCCESS", { suite }), job(2, "build", "SUCCESS", { suite })];
  expect(read(...ended)).toEqual(["lint passed", "build passed", "CI pending"]);
  expect(read(...ended, job(3, "test", null, { suite }))).toEqual([
    "lint passed",
    "build passed",
    "test pending",
  ]);
});
