import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { endCheck, pastSecondOf, promptsOf, pullOf, review, transitionsOf, waitOf } from "./world/reviewing";
import { createWorld, REPO } from "./world/world";

const files = { "list.txt": "none\n" };
const writesList = ({ role, count, write }) => {
  if (role === "implement") write("list.txt", count === 1 ? "ours\n" : "ours and theirs\n");
};

describe("when the default branch moves", () => {
  it("branches that must be up to date take turns, and each is updated once", async () => {
    const world = await createWorld({
      rules: { requiredChecks: ["ci"], strict: true },
      ci: ({ branch, readFile }) => [
        { name: "ci", pending: branch !== "main" && readFile("moved") !== null },
      ],
    });
    const issues = [await world.file(), await world.file(), await world.file()];
    await world.settle();
    world.sim.commit(REPO, { files: { moved: "yes\n" } });
    await world.settle();

    for (let left = 3; left > 0; left -= 1) {
      const reasons = await Promise.all(issues.map(async (issue) => (await waitOf(world, issue))?.reason));
      expect(reasons.filter(Boolean).sort()).toEqual(["checks", ...Array(left - 1).fill("turn")]);
      const next = issues[reasons.indexOf("checks")];
      await endCheck(world, (await pullOf(world, next)).head.sha, "ci", "success");
      await world.settle();
      await world.answer(next, "approve");
    }
    for (const issue of issues)
      expect((await transitionsOf(world, issue)).slice(6)).toEqual([
        "merge",
        "updateBranch",
        "merge",
        "finish",
      ]);
  });

  it("leftover conflict markers are never pushed, and two failed tries are Critical", async () => {
    const world = await createWorld({
      files,
      agent: (turn) => (turn.count === 1 ? writesList(turn) : turn.write("tried.txt", `${turn.count}\n`)),
    });
    const issue = await world.file();
    await world.settle();
    const { sha } = (await pullOf(world, issue)).head;
    world.sim.commit(REPO, { files: { "list.txt": "theirs\n" } });
    await world.settle();

    expect(await world.inbox()).toMatchObject([{ issue, risk: "critical", verbs: ["reject"] }]);
    await expect(world.answer(issue, "approve", "Push it anyway.")).rejects.toThrow();
    expect(promptsOf(world, issue)).toHaveLength(3);
    expect((await pullOf(world, issue)).head.sha).toBe(sha);

    world.agent = writesList;
    await world.answer(issue, "reject", "Keep both words.");
    expect(promptsOf(world, issue)[3]).toContain("Keep both words.");
    await world.answer(issue, "approve");
    expect(world.sim.readFile(REPO, "list.txt")).toBe("ours and theirs\n");
  });

  it("a conflict with no markers is told to each run, and takes an operator if none touches it", async () => {
    const world = await createWorld({
      files: { ...files, "logo.bin": "\0none" },
      agent({ role, count, write }) {
        if (role !== "implement") return undefined;
        if (count === 1) write("list.txt", "ours\n");
        if (count <= 2) write("logo.bin", `\0run ${count}`);
        return count === 2 ? { question: "Is the list still needed?" } : undefined;
      },
    });
    const issue = await world.file();
    await world.settle();
    world.sim.commit(REPO, { files: { "list.txt": null, "logo.bin": "\0theirs" } });
    await world.settle();
    await world.answer(issue, "answer", "Ask an operator.");

    const told = promptsOf(world, issue).map(
      (prompt) => /hold no marker[^`]*```\n([^`]*)\n/.exec(prompt)?.[1],
    );
    expect(told).toEqual([undefined, "list.txt\nlogo.bin", "list.txt"]);
    expect((await world.state(issue)).step).toMatchObject({
      status: "awaiting",
      plan: { transition: "publish", risk: "medium" },
    });
    expect((await world.state(issue)).step.plan.reasons).toContainEqual(
      expect.objectContaining({
        code: "untouchedConflicts",
        message: expect.stringContaining("in list.txt as"),
      }),
    );
  });
});

describe("where commits must be signed", () => {
  const rules = { signedCommits: true };
  function sshKey(skip) {
    const folder = mkdtempSync(join(tmpdir(), "checkweigh-key-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const key = join(folder, "key");
    if (spawnSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]).error)
      skip("It needs ssh-keygen.");
    return key;
  }

  it.for([
    ["as the App", () => ({})],
    ["with an SSH key", (skip) => ({ auth: "token", signingKey: sshKey(skip) })],
  ])("work and conflict resolutions are signed %s", async ([, options], { skip }) => {
    const world = await createWorld({ files, rules, agent: writesList, ...options(skip) });
    const issue = await world.file();
    await world.settle();
    const theirs = world.sim.commit(REPO, {
      files: { "list.txt": "theirs\n", "new.txt": "new\n" },
      signed: true,
    });
    await world.settle();

    const commits = await world.rest("GET", "/pulls/2/commits");
    expect(commits.map(({ commit }) => commit.verification.verified)).toEqual([true, true]);
    expect(commits[1].parents.map(({ sha }) => sha)).toEqual([commits[0].sha, theirs]);
    await world.answer(issue, "approve");
    expect(world.sim.readFile(REPO, "list.txt")).toBe("ours and theirs\n");
    expect(world.sim.readFile(REPO, "new.txt")).toBe("new\n");
  });

  it("a token with no key says so before any work is done", async () => {
    const world = await createWorld({ rules, auth: "token" });
    const issue = await world.file();
    await world.settle();

    expect(await world.inbox()).toMatchObject([
      { issue, summary: expect.stringContaining("CHECKWEIGH_SIGNING_KEY") },
    ]);
    expect(promptsOf(world, issue)).toEqual([]);
  });
});

describe("in a merge queue", () => {
  const rules = { mergeQueue: true, requiredChecks: ["ci"] };

  it("nothing is pushed to a queued pull request, and an ejected one is repaired before it returns", async () => {
    const world = await createWorld({ files, rules, agent: writesList, policy: { risk: { merge: "low" } } });
    world.sim.holdMergeQueue(REPO);
    const issue = await world.file();
    await world.settle();
    const { sha } = (await pullOf(world, issue)).head;

    world.sim.commit(REPO, { files: { "list.txt": "theirs\n" } });
    await world.say(issue, "Is it in yet?");
    await world.settle();
    expect(await waitOf(world, issue)).toMatchObject({ reason: "mergeQueue" });
    expect((await pullOf(world, issue)).head.sha).toBe(sha);

    world.sim.ejectFromMergeQueue(REPO, 2, "MERGE_CONFLICT");
    await world.settle();
    expect(await waitOf(world, issue)).toMatchObject({ reason: "mergeQueue" });

    world.sim.commit(REPO, { files: { "strict.txt": "new rule\n" } });
    world.agent = ({ read, write }) => write("obeyed.txt", read("strict.txt"));
    world.sim.ejectFromMergeQueue(REPO, 2, "CI_FAILURE");
    await world.settle();
    world.sim.holdMergeQueue(REPO, false);
    await world.settle();

    const round = ["assign", "implement", "publish", "land", "enqueue"];
    expect(await transitionsOf(world, issue)).toEqual([
      "acknowledge",
      "triage",
      ...round,
      ...round,
      ...round,
      "finish",
    ]);
    expect(world.sim.readFile(REPO, "obeyed.txt")).toBe("new rule\n");
  });

  it("a pull request leaves when its approval is void, and stays out when a person removes it", async () => {
    const world = await createWorld({ rules, policy: { merge: { countGitHubApproval: true } } });
    const reviewer = world.sim.addUser("reviewer", "write");
    world.sim.holdMergeQueue(REPO);
    const issues = [await world.file(), await world.file(), await world.file()];
    const [objected, dismissed, removed] = issues;
    await world.settle();
    for (const issue of issues) await review(world, issue, reviewer, "APPROVE");
    await world.settle();

    await review(world, objected, reviewer, "REQUEST_CHANGES");
    const reviews = `/pulls/${(await pullOf(world, dismissed)).number}/reviews`;
    const [{ id }] = await world.rest("GET", reviews);
    await pastSecondOf();
    await world.rest("PUT", `${reviews}/${id}/dismissals`, { message: "Too soon." });
    world.sim.ejectFromMergeQueue(REPO, (await pullOf(world, removed)).number, "MANUAL");
    await world.settle();
    world.sim.holdMergeQueue(REPO, false);
    await world.settle();

    expect((await transitionsOf(world, objected)).slice(-5).join()).toBe(
      "dequeue,assign,implement,publish,land",
    );
    expect((await transitionsOf(world, dismissed)).slice(-2)).toEqual(["dequeue", "enqueue"]);
    expect((await waitOf(world, objected)).summary).toBe(
      "Another review from reviewer, who asked for changes.",
    );
    const inbox = await world.inbox();
    expect(issues.map((issue) => inbox.find((entry) => entry.issue === issue)?.kind)).toEqual([
      undefined,
      "approval",
      "stuck",
    ]);
    expect((await world.pulls()).map(({ state }) => state)).toEqual(["open", "open", "open"]);
  });
});
