import { describe, expect, it } from "vitest";
import { headChecks, latestChecks, readBaseChecks } from "./checks";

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

it("tells a cancelled job from a failed one, and leaves out one whose twin ran", () => {
  expect(read(job(1, "test", "CANCELLED"), job(2, "lint", "TIMED_OUT"))).toEqual([
    "test cancelled",
    "lint failed",
  ]);
  for (const event of ["push", "pull_request"])
    expect(read(job(1, "test", "SUCCESS"), job(2, "test", "CANCELLED", { run: 2, event }))).toEqual([
      "test passed",
    ]);
  const skipped = job(1, "test", "SKIPPED", { event: "pull_request", run: 2 });
  expect(read(skipped, job(2, "test", "CANCELLED"))).toEqual(["test skipped", "test cancelled"]);
  expect(read(job(1, "test", "FAILURE"), job(2, "test", "CANCELLED"))).toEqual(["test cancelled"]);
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

it("keeps a failure that another app passed under the same name", () => {
  const from = (slug, node) => ({
    ...node,
    checkSuite: { status: "COMPLETED", app: { slug }, workflowRun: null },
  });
  expect(read(from("one", job(1, "test", "FAILURE")), from("two", job(2, "test", "SUCCESS")))).toEqual([
    "test failed",
    "test passed",
  ]);
});

describe("a suite with no job", () => {
  const suite = (id, status, conclusion, name) => ({
    id,
    status,
    conclusion,
    workflowRun: { workflow: { name } },
  });

  it("is queued if it is Actions', even where its run cannot be read", () => {
    const of = (slug) => ({ id: slug, status: "QUEUED", app: { slug }, workflowRun: null });
    expect(headChecks([], [of("github-actions"), of("idle-ci")]).checks).toMatchObject([
      { name: "GitHub Actions", status: "queued" },
    ]);
  });

  it("is missed once it has ended, unless it was skipped or another run took its place", () => {
    const { emptyRuns } = headChecks(
      [],
      [
        suite(1, "COMPLETED", "STARTUP_FAILURE", "Broken"),
        suite(2, "COMPLETED", "SKIPPED", "Docs"),
        suite(3, "COMPLETED", "CANCELLED", "CI"),
        suite(4, "QUEUED", null, "CI"),
      ],
    );
    expect(emptyRuns).toEqual(["Broken"]);
  });
});

it("does not let a new branch's run replace the default branch's own, on the commit that they share", async () => {
  const on = (name, node) => ({ ...node, checkSuite: { ...node.checkSuite, branch: { name } } });
  const nodes = [on("main", job(1, "test", "SUCCESS")), on("topic", job(2, "test", "CANCELLED", { run: 2 }))];
  const graph = { all: async () => nodes };
  expect(await readBaseChecks(graph, { id: "rollup" }, "main")).toMatchObject([
    { name: "test", status: "passed" },
  ]);
});
