import { issueId } from "@checkweigh/domain";
import { describe, expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { createWorld, REPO } from "./world/world";

const person = (name, role = "approver") => ({ kind: "person", name, role });
const roles = (world) => world.turns.map(({ role }) => role);
const proposalOf = async (world, issue) => (await world.state(issue)).work.intake.proposal;
const reviewing = (review) => (turn) => (turn.role === "review" ? review(turn) : usualAgent(turn));
const rejecting = reviewing(({ count }) => ({ verdict: "reject", feedback: `Objection ${count}.` }));

async function proposing(proposal, agent = usualAgent, policy = {}) {
  const world = await createWorld({
    policy: { proposal: { when: "always", ...proposal }, ...policy },
    agent,
  });
  const issue = await world.file({ body: "Please add it." });
  await world.settle();
  return { world, issue };
}

describe("reviewers", () => {
  it.each([
    ["anyRejects", "parallel", 2, "outOfRounds"],
    ["majority", "sequence", 2, "awaitingApproval"],
    ["allReject", "parallel", 1, "awaitingApproval"],
  ])("under %s, in %s, with %i of 3 approving, leave it %s", async (rule, order, approving, status) => {
    const reviewers = [
      { name: "product", focus: "product" },
      { name: "qa", focus: "qa", runner: "codex" },
      { name: "data", focus: "Locks on tables", runner: "pi" },
    ];
    const approvers = ["claude", "codex"].slice(0, approving);
    const { world, issue } = await proposing(
      { rule, order, reviewers, rounds: 1 },
      reviewing(({ runner }) => ({
        verdict: approvers.includes(runner) ? "approve" : "reject",
        feedback: runner,
      })),
    );

    const proposal = await proposalOf(world, issue);
    expect(proposal.status).toBe(status);
    expect(
      proposal.revisions[0].reviews.map(({ reviewer, feedback }) => `${reviewer} on ${feedback}`).sort(),
    ).toEqual(["data on pi", "product on claude", "qa on codex"]);
    const runsPerStep = (await world.steps(issue)).slice(2).map(({ plan }) => plan.commands.length);
    expect(runsPerStep).toEqual(order === "parallel" ? [3] : [1, 1, 1]);
    expect(world.turns.map(({ readOnly }) => readOnly)).toEqual([true, true, true, true]);
    expect(world.turns.find(({ runner }) => runner === "pi").prompt).toContain("Judge: Locks on tables.");
  });

  it("are asked again once after a malformed verdict; from then on it is a failure, never an approval", async () => {
    const { world, issue } = await proposing(
      {},
      reviewing(({ count }) => (count === 1 ? { verdict: "LGTM" } : undefined)),
      { limits: { failures: 1 } },
    );
    expect(roles(world)).toEqual(["propose", "review", "review"]);
    expect(world.turns[2].prompt).toMatch(/result is malformed \(verdict: .*Give it again/s);
    expect(await proposalOf(world, issue)).toMatchObject({
      status: "reviewing",
      revisions: [{ reviews: [] }],
    });
    expect(await world.inbox()).toMatchObject([
      { kind: "stuck", summary: expect.stringContaining("malformed") },
    ]);

    world.agent = reviewing(() => ({ verdict: " Approve " }));
    await world.answer(issue, "retry");
    expect((await proposalOf(world, issue)).status).toBe("awaitingApproval");
  });
});

describe("after the last round, a person may", () => {
  it("ask for more rounds, start over with feedback, and go ahead", async () => {
    const { world, issue } = await proposing({ rounds: 2 }, rejecting, { review: { when: "never" } });
    expect(roles(world)).toEqual(["propose", "review", "propose", "review"]);
    expect(world.turns[2].prompt).toMatch(/Revise the proposal.*Proposal 1 for 1.*Objection 1\./s);
    expect(await world.state(issue)).toMatchObject({
      agent: null,
      work: { intake: { proposal: { status: "outOfRounds" } } },
    });

    await world.answer(issue, "moreRounds", "Mind the cache.");
    expect(world.turns[4].prompt).toContain("Mind the cache.");
    expect((await proposalOf(world, issue)).revisions).toHaveLength(4);

    await expect(world.answer(issue, "startOver")).rejects.toThrow("takes a text");
    await world.answer(issue, "startOver", "Use a queue.");
    expect(world.turns[8].prompt).toMatch(/^Write a proposal.*Use a queue\./s);
    expect(world.turns[8].prompt).not.toContain("Proposal 4");

    await world.answer(issue, "approve", "Keep it small.");
    expect(world.turns.at(-1)).toMatchObject({
      role: "implement",
      prompt: expect.stringContaining("Keep it small."),
    });
    expect((await proposalOf(world, issue)).revisions.map(({ feedback }) => feedback?.text ?? "")).toEqual([
      "",
      "Mind the cache.",
      "",
      "Use a queue.",
      "",
      "Keep it small.",
    ]);
    expect((await world.state(issue)).stage).toBe("landed");
    expect((await world.issue(issue)).body).toContain("Proposal 6 for 1.");
  });

  it("abort, after which only the log keeps the issue from starting again", async () => {
    const { world, issue } = await proposing({ rounds: 1 }, rejecting);
    await world.answer(issue, "abandon");
    expect(await world.state(issue)).toMatchObject({
      outcome: "abandoned",
      work: { intake: { proposal: { status: "aborted", decidedBy: "maintainer" } } },
    });
    expect(await world.issue(issue)).toMatchObject({ state: "open", body: "Please add it." });
    expect(await world.inbox()).toEqual([]);
    expect(roles(world)).toEqual(["propose", "review"]);

    const wouldStartAgain = () => world.operations.wouldStartAgain(issueId(REPO, issue));
    expect(await wouldStartAgain()).toBe(true);
    await world.rest("DELETE", `/issues/${issue}/labels/route:ready`);
    expect(await wouldStartAgain()).toBe(false);
    await world.say(issue, "/lfg");
    expect(await wouldStartAgain()).toBe(true);
  });
});

describe("a person's decision", () => {
  it("is told who was first when two decide at once", async () => {
    const { world, issue } = await proposing({});
    const [{ id }] = await world.inbox();
    const answers = await Promise.all([
      world.operations.answer(person("maintainer"), { id, verb: "approve" }),
      world.operations.answer(person("reviewer"), { id, verb: "reject", text: "Not so." }),
    ]);
    const [winner, status] = answers[0].ok ? ["maintainer", "approved"] : ["reviewer", "revising"];
    expect(answers.filter(({ ok }) => !ok)).toEqual([
      { ok: false, refused: "stale", message: `${id} is stale: ${winner} has already decided it.` },
    ]);
    expect(await proposalOf(world, issue)).toMatchObject({ status, decidedBy: winner });
  });

  it("is of one text, which then fills the issue's sections and guides the work", async () => {
    const { world, issue } = await proposing({}, (turn) =>
      turn.role === "propose"
        ? {
            proposal: `Approach ${turn.count}.`,
            todos: ["Write it"],
            acceptanceCriteria: ["It is quick"],
            affectedAreas: ["The cart"],
          }
        : usualAgent(turn),
    );
    const [first] = await world.inbox();
    await expect(world.answer(issue, "approve", "", "operator")).rejects.toThrow("approver role");
    await world.answer(issue, "reject", "Make it simpler.");
    expect(world.turns[2].prompt).toContain("Make it simpler.");
    expect(
      await world.operations.answer(person("reviewer"), { id: first.id, verb: "approve" }),
    ).toMatchObject({
      refused: "stale",
    });

    await world.answer(issue, "approve");
    const { body } = await world.issue(issue);
    expect(body).toMatch(/^Please add it\./);
    for (const text of ["Approach 2.", "- It is quick", "- The cart", "- [x] Write it"])
      expect(body).toContain(text);
    expect(body).not.toContain("Approach 1.");
    expect(roles(world).slice(4)).toEqual(["implement", "review"]);
    expect(world.turns[4].prompt).toContain("Approach 2.");
    expect(world.turns[5].prompt).toMatch(/Review the implementation.*It is quick.*issue-1\.txt/s);
  });

  it("files the proposal's phases, all of which the reviewers saw", async () => {
    const phases = [{ title: "Schema", todos: ["Add the table"] }, { title: "Screen" }];
    const { world, issue } = await proposing({}, (turn) => {
      if (turn.role === "implement") return { question: "Which table?" };
      return turn.role === "propose" ? { proposal: "In two parts.", phases } : usualAgent(turn);
    });
    expect(world.turns[1].prompt).toContain("Add the table");
    await world.answer(issue, "approve", "Name it orders.");
    expect(world.turns.find(({ role }) => role === "implement").prompt).toContain("Name it orders.");

    expect(await world.rest("GET", `/issues/${issue}/sub_issues`)).toMatchObject([
      { title: "[Phase 1]: Schema", body: expect.stringContaining("- [ ] Add the table") },
      { title: "[Phase 2]: Screen", body: expect.stringContaining("In two parts.") },
    ]);
    expect((await world.state(issue)).wait.reason).toBe("phases");
  });
});

describe("the review of an implementation", () => {
  it("sends work back for a bounded number of rounds, and then asks a person", async () => {
    const world = await createWorld({ policy: { review: { when: "always", rounds: 2 } }, agent: rejecting });
    const issue = await world.file();
    await world.settle();
    expect(roles(world)).toEqual(["triage", "implement", "review", "implement", "review"]);
    expect(world.turns[3].prompt).toContain("Objection 1.");
    expect(await world.pulls()).toMatchObject([{ draft: true }]);
    expect((await world.state(issue)).step.plan).toMatchObject({
      risk: "medium",
      reasons: [{ message: "From the review by general: Objection 2." }],
    });

    await world.answer(issue, "approve");
    expect(await world.pulls()).toMatchObject([{ draft: false }]);
    expect(world.turns).toHaveLength(5);
  });
});

describe("proposing an objective", () => {
  it("files an issue and drafts a proposal, whatever the policy", async () => {
    const world = await createWorld({ policy: { proposal: { when: "never" } } });
    const propose = (repo, text) => world.operations.propose(person("maintainer"), repo, text);
    await expect(propose(REPO, " \r\n")).rejects.toThrow("1 to 20000 characters");
    await expect(propose("acme/other", "Do it")).rejects.toThrow("acme/other is not connected");

    const { item, issue, url } = await propose("Acme/Shop", "\uFEFFAdd a cart\r\nWith totals.");
    await world.settle();
    expect(item).toBe(issueId(REPO, 1));
    expect(await world.issue(issue)).toMatchObject({ title: "Add a cart", html_url: url });
    expect(roles(world)).toEqual(["propose", "review"]);
    expect(world.turns[0].prompt).toContain("With totals.");
    expect(await world.inbox()).toMatchObject([{ kind: "proposal", issue }]);
  });
});
