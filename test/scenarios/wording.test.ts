import conventional from "@commitlint/config-conventional";
import lint from "@commitlint/lint";
import { describe, expect, it } from "vitest";
import { usualAgent } from "./world/agent";
import { inClone } from "./world/clone";
import { promptsOf, pullOf, review } from "./world/reviewing";
import { createWorld, REPO } from "./world/world";

const TEMPLATE = "## Why\r\n\r\n<!-- The reason -->\r\n\r\n## Tested by\r\n";
const LONG = "It rounded each share down, so that `split(10, 3)` lost a cent. ".repeat(4).trim();

/** Each implementing run changes a file, and gives the next of `results`. */
async function withResults(results, { title = "Splitting loses cents", history = [], ...options } = {}) {
  const world = await createWorld({
    agent: (turn) => usualAgent(turn) ?? (turn.role === "implement" ? results[turn.count - 1] : undefined),
    ...options,
  });
  for (const [index, message] of history.entries())
    world.sim.commit(REPO, { message, files: { [`h${index}`]: "1" } });
  const issue = await world.file({ title });
  await world.settle();
  return { world, issue };
}

async function messagesOf(world, range) {
  return (await inClone(world, `git log -z --reverse --format=%B ${range}`)).split("\0").filter(Boolean);
}

describe("the pull request", () => {
  it("has the agent's latest title and description, and each commit its own message", async () => {
    const { world, issue } = await withResults([
      {
        finished: false,
        title: "Round shares",
        summary: "Added a bad test.",
        commitMessage: "Add a test\n\nIt fails.",
      },
      {
        title: "Give the spare cent away",
        summary: "Uses `@pytest.mark`.",
        commitMessage: `Keep every cent\n\n${LONG}`,
      },
    ]);
    const { title, body } = await pullOf(world, issue);
    expect(title).toBe("Give the spare cent away");
    expect(body).toContain("Uses `@pytest.mark`.");
    expect(body).not.toContain("bad test");
    expect(promptsOf(world, issue)[1]).toContain("Added a bad test.");

    const [first, second] = await messagesOf(world, "main..origin/agent001/1");
    expect(first).toBe("Add a test\n\nIt fails.\n\nRefs #1\n");
    expect(second.replaceAll("\n", " ")).toContain(`Keep every cent  ${LONG}`);
    expect(Math.max(...second.split("\n").map(({ length }) => length))).toBeLessThanOrEqual(72);
  });

  it("has the issue's title if the agent gives none, and keeps one that a person has set", async () => {
    const { world, issue } = await withResults([{}, { title: "The agent's" }]);
    const { number, title } = await pullOf(world, issue);
    expect(title).toBe("Splitting loses cents");

    await world.rest("PATCH", `/pulls/${number}`, { title: "Mine" });
    await review(world, issue, world.sim.addUser("reviewer", "write"), "REQUEST_CHANGES");
    await world.settle();
    expect([promptsOf(world, issue).length, (await pullOf(world, issue)).title]).toEqual([2, "Mine"]);
  });

  it("shows the agent the template, and has no blank copy beside the one that it filled in", async () => {
    const summary = "## Why\n\nA cent was lost.\n\n## Tested by\n\nA new test.";
    const { world, issue } = await withResults([{ summary }], {
      files: { ".github/pull_request_template.md": TEMPLATE },
    });
    expect(promptsOf(world, issue)[0]).toContain("## Tested by");
    const { body } = await pullOf(world, issue);
    expect([body.includes(summary), body.match(/## Why/g).length]).toEqual([true, 1]);
    expect(await messagesOf(world, "main..origin/agent001/1")).toEqual([
      "Splitting loses cents\n\nRefs #1\n",
    ]);
  });

  it("gives each thread the agent's own answer, a refusal too", async () => {
    const replies = [
      { thread: 2, text: "No: callers rely on that name." },
      { thread: 1, text: "Added." },
    ];
    const { world, issue } = await withResults([{}, { replies, summary: "The whole change." }]);
    const comments = ["Add a test.", "Rename it."].map((body) => ({ path: "issue-1.txt", line: 1, body }));
    await review(world, issue, world.sim.addUser("reviewer", "write"), "COMMENT", { comments });
    await world.settle();

    const all = await world.rest("GET", `/pulls/${(await pullOf(world, issue)).number}/comments`);
    const answerTo = (text) =>
      all.find(({ in_reply_to_id: id }) => all.find((one) => one.id === id)?.body === text).body;
    expect(answerTo("Add a test.")).toMatch(/^Added\.\n\nThe branch is now at \w{7}\./);
    expect(answerTo("Rename it.")).toMatch(/^No: callers rely on that name\./);
  });
});

describe("commits", () => {
  const history = ["fix: mend a", "feat(b): add b", "docs: tell of c"];

  it.each([
    ["the issue's long title", `README says ${"very ".repeat(30)}little.`, { summary: LONG }],
    ["the agent's plain subject", "A bug", { commitMessage: `Fixes #9 at last.\n\n- ${LONG}` }],
    [
      "the agent's capital letter",
      "A bug",
      { title: "fix(split): Keep cents", commitMessage: "fix(split): Keep cents." },
    ],
  ])("from %s pass commitlint, on the branch and on main", async (_, title, result) => {
    const { world, issue } = await withResults([result], { title, history });
    const messages = await messagesOf(world, "main..origin/agent001/1");
    await world.answer(issue, "approve");
    for (const message of [...messages, ...(await messagesOf(world, "-1 main"))]) {
      expect((await lint(message, conventional.rules)).errors, message).toEqual([]);
      expect(message).not.toContain("\u200B");
    }
    expect((await lint(`${title}\n\n${LONG}`, conventional.rules)).valid).toBe(false);
  });

  it.each([
    ["app", {}, "checkweigh[bot]"],
    ["token", {}, "maintainer"],
    ["app", { CHECKWEIGH_COMMIT_EMAIL: "reviewer@users.noreply.github.com" }, "reviewer"],
  ])(
    "with the %s credential and %j are %s's, and signed off where the history is",
    async (auth, env, login) => {
      const signed = history.map(
        (subject) => `${subject}\n\nSigned-off-by: maintainer <maintainer@example.com>`,
      );
      const { world, issue } = await withResults([{}], { auth, env, history: signed });
      world.sim.addUser("reviewer", "write");
      const { author, commit } = await world.rest("GET", `/commits/${(await pullOf(world, issue)).head.sha}`);
      expect(author.login).toBe(login);
      expect(commit.message.trimEnd().split("\n").at(-1)).toBe(
        `Signed-off-by: Checkweigh <${commit.author.email}>`,
      );
    },
  );
});
