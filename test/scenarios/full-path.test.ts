import { describe, expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { createWorld, REPO } from "./world/world";

describe("an issue", () => {
  it("goes from its label to a merge, with every step verified", async () => {
    const world = await createWorld({
      policy: { tests: ["test -f README.md"] },
      agent: (turn) => (turn.role === "triage" ? turn.write("scribble.txt", "no") : usualAgent(turn)),
    });
    const issue = await world.file({ body: "Please add it." });
    await world.settle();

    expect(await world.inbox()).toMatchObject([{ kind: "approval", risk: "high", issue }]);
    expect(await world.labels(issue)).toEqual(["route:review"]);
    expect(await world.rest("GET", `/issues/${issue}/reactions`)).toMatchObject([{ content: "eyes" }]);
    expect(await world.state(issue)).toMatchObject({ stage: "landed", agent: null });
    expect(world.sim.readFile(REPO, "issue-1.txt")).toBeNull();

    await world.answer(issue, "approve");

    expect(await world.trail(issue)).toEqual(
      ["acknowledge", "triage", "assign", "implement", "publish", "land", "merge", "finish"].map(
        (name) => `${name}: verified`,
      ),
    );
    expect(world.sim.readFile(REPO, "issue-1.txt")).toBe("Work on 1, run 1.\n");
    expect(await world.issue(issue)).toMatchObject({
      state: "closed",
      labels: [],
      body: expect.stringMatching(/^Please add it\./),
    });
    expect(world.sim.readFile(REPO, "scribble.txt")).toBeNull();
    expect(await world.branches()).toEqual(["main"]);
    expect(await world.inbox()).toEqual([]);
  });

  it("takes ten writes if it is small, and keeps every label change and history row", async () => {
    const world = await createWorld({ policy: { risk: { merge: "low" } } });
    await world.file();
    await world.settle();
    const issue = await world.file();
    world.sim.calls.reset();
    await world.settle();

    expect(world.sim.calls.writes).toBe(10);
    expect((await world.issue(issue)).body).toMatch(/Pushed changes[^]*Landed as[^]*Merged/);
    const events = await world.rest("GET", `/issues/${issue}/events`);
    expect(events.flatMap(({ event, label }) => (label ? `${event} ${label.name}` : []))).toEqual([
      "labeled route:ready",
      "labeled agent001",
      "labeled route:review",
      "unlabeled route:ready",
      "unlabeled agent001",
      "unlabeled route:review",
    ]);
  });

  it("is held if the one write that changes its labels on landing is dropped, and lands on a retry", async () => {
    const world = await createWorld();
    await world.rest("POST", "/labels", { name: "route:review" });
    const issue = await world.file();
    world.sim.inject({ graphql: "removeLabelsFromLabelable", effect: "drop" });
    await world.settle();
    expect(await world.inbox()).toMatchObject([{ kind: "diverged", issue }]);
    expect(await world.labels(issue)).toContain("agent001");

    await world.answer(issue, "retry");
    expect(await world.labels(issue)).toEqual(["route:review"]);
  });

  it("is held with the exact diff when a label write is dropped, while the others go on", async () => {
    const world = await createWorld({ agents: 1, policy: { risk: { merge: "low" } } });
    const [held, other] = [await world.file(), await world.file()];
    world.sim.inject({ method: "POST", path: `/repos/*/*/issues/${held}/labels`, effect: "drop" });
    await world.settle();

    const state = await world.state(held);
    expect(state.hold.step.verdict.diffs).toEqual([
      {
        path: "issue.labels",
        comparison: "superset",
        expected: ["agent001"],
        actual: ["route:ready"],
        weight: "critical",
      },
    ]);
    expect(state.agent).toBeNull();
    expect(await world.inbox()).toMatchObject([{ kind: "diverged", issue: held }]);
    expect(await world.comments(held)).toEqual([expect.stringContaining("issue.labels")]);
    expect((await world.state(other)).outcome).toBe("merged");
  });

  it.each([
    ["dropped", "drop", "unverified"],
    ["refused", { status: 403 }, "unverified"],
  ])("goes on when its first reaction is %s", async (_, effect, status) => {
    const world = await createWorld({ policy: { risk: { merge: "low" } } });
    const issue = await world.file();
    world.sim.inject({ graphql: "addReaction", effect });
    await world.settle();

    expect((await world.trail(issue)).slice(0, 2)).toEqual([`acknowledge: ${status}`, "triage: verified"]);
    expect((await world.state(issue)).outcome).toBe("merged");
  });

  it("gets a new merge plan when a commit is pushed after the first was shown", async () => {
    const world = await createWorld();
    const issue = await world.file();
    await world.settle();
    const [shown] = await world.inbox();

    const head = world.sim.commit(REPO, { branch: "agent001/1", files: { "late.txt": "late\n" } });
    await expect(world.answer(issue, "approve")).rejects.toThrow(/stale/);
    await world.settle();

    const [fresh] = await world.inbox();
    expect(fresh.id).not.toBe(shown.id);
    expect((await world.state(issue)).step.plan.restsOn.head).toBe(head);
    await world.answer(issue, "approve");
    expect(world.sim.readFile(REPO, "late.txt")).toBe("late\n");
  });
});
