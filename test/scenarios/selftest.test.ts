import { join } from "node:path";
import { PassThrough } from "node:stream";
import { Unavailable } from "@checkweigh/engine";
import { MARK, whyRefused } from "@checkweigh/selftest";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { mayWrite } from "../../apps/cli/src/selftest/consent";
import { sees } from "../../packages/selftest/src/expect";
import { cleanUp } from "../../packages/selftest/src/live/clean-up";
import { paced } from "../../packages/selftest/src/live/paced";
import { createWorld, REPO } from "./world/world";

const ours = { title: `${MARK}: Fix it`, labels: [] };

function targetOf({ engine }, name = REPO) {
  return { forge: engine.forge, workspace: engine.workspace, name };
}

describe("the refusal", () => {
  it("names whatever may be real work, and writes nothing", async () => {
    const world = await createWorld({ ci: () => [] });
    const { sim } = world;
    const post = (name, path, body) => sim.as().rest("POST", `/repos/${name}${path}`, body);
    const write = (files, branch?) => (name) => sim.commit(name, { branch, files });
    const signs = {
      "issue #1": async (name) => {
        await post(name, "/issues", { title: `Why does ${MARK} fail?` });
        await sim.as().rest("PATCH", `/repos/${name}/issues/1`, { state: "closed" });
      },
      "pull request #2": async (name) => {
        await post(name, "/issues", ours);
        write({ a: "" }, "agent001/1")(name);
        await post(name, "/pulls", { title: "Mine", head: "agent001/1", base: "main" });
      },
      "more than 3 commits": (name) => [1, 2, 3].forEach((n) => write({ "README.md": `${n}` })(name)),
      "the file src/main.c": write({ "src/main.c": "" }),
      "the file .checkweigh.yml": write({ ".checkweigh.yml": "tests: []\n" }),
      "a long README.md": write({ "README.md": "A list of good things.\n".repeat(50) }),
      "the branch draft": write({ a: "" }, "draft"),
      "the branch agent001/7": write({ a: "" }, "agent001/7"),
      "the tag v1": (name) =>
        post(name, "/git/refs", { ref: "refs/tags/v1", sha: write({ LICENSE: "" })(name) }),
      "has branch rules": (name) => sim.setRules(name, { requiredReviews: 1 }),
    };
    for (const [index, [sign, give]] of Object.entries(signs).entries()) {
      const name = `acme/real${index}`;
      sim.createRepo({ name });
      await give(name);
      sim.calls.reset();
      expect(await whyRefused(targetOf(world, name))).toContain(sign);
      expect(sim.calls.writes).toBe(0);
    }
  });

  it("accepts a new repository, and what a killed run has left, which the clean-up tells from a person's work", async () => {
    const world = await createWorld({
      ci: () => [],
      files: { LICENSE: "Terms. ".repeat(999), ".gitignore": "" },
    });
    const { sim } = world;
    expect(await whyRefused(targetOf(world))).toBeNull();

    const issue = await world.file(ours);
    for (const n of [1, 2, 3]) sim.commit(REPO, { files: { [join(MARK, `${n}.txt`)]: "" } });
    sim.commit(REPO, { files: { ".checkweigh.yml": `# ${MARK}\ntests: []\n` } });
    for (const branch of [`agent001/${issue}`, `${MARK}/stacked`])
      sim.commit(REPO, { branch, files: { a: "" } });
    await world.rest("POST", "/pulls", { ...ours, head: `agent001/${issue}`, base: "main" });
    expect(await whyRefused(targetOf(world))).toBeNull();

    const theirs = await world.file({ labels: [] });
    sim.commit(REPO, { branch: `agent001/${theirs}`, files: { a: "" } });
    sim.commit(REPO, { files: { "notes.txt": "Mine" } });
    const fault = sim.inject({ method: "PATCH", path: `**/issues/${issue}`, effect: "drop", times: 99 });
    expect(await cleanUp(targetOf(world))).toEqual([`issue #${issue}: The forge still shows it.`]);
    fault.remove();
    expect(await cleanUp(targetOf(world))).toEqual([]);
    expect(await world.rest("GET", "/issues?state=open")).toMatchObject([{ number: theirs }]);
    expect(await world.branches()).toEqual([`agent001/${theirs}`, "main"]);
    const paths = [`${MARK}/1.txt`, ".checkweigh.yml", "notes.txt"];
    expect(paths.map((path) => sim.readFile(REPO, path))).toEqual([null, null, "Mine"]);
  });
});

it("waits for a read that lags, and with no lag allowed does not", async () => {
  const world = await createWorld({ auth: "token" });
  const repo = world.engine.forge.repo(REPO);
  const issue = await world.file({ labels: [], body: "Old" });
  const stale = world.sim.inject({ when: ({ isWrite }) => !isWrite, effect: "stale", times: 99 });
  await repo.setBody(issue, "New");
  await expect(sees({}, () => repo.readBody(issue), { body: "New" })).rejects.toThrow(
    "found { body: 'Old' }",
  );
  const read = () => repo.readBody(issue).finally(() => stale.remove());
  await sees({ lagMs: 100_000 }, read, { body: "New" });
});

it("sends no write past the limits, waits out a rate limit, and repeats no write whose result is unknown", async () => {
  const world = await createWorld({ env: { CHECKWEIGH_PACING: "true", CHECKWEIGH_WRITE_LIMITS: "5/3600" } });
  const stopping = new AbortController();
  const repo = paced(world.engine, { signal: stopping.signal, onWait: () => stopping.abort() }).repo(REPO);
  const issue = await world.file({ labels: [] });
  const commenting = { method: "POST", path: "**/comments" };

  world.sim.inject({ ...commenting, effect: { status: 429, headers: { "retry-after": "1" } } });
  await repo.comment(issue, "Limited");
  world.sim.inject({ ...commenting, effect: "loseReply" });
  await expect(repo.comment(issue, "Lost")).rejects.toThrow(Unavailable);
  await repo.comment(issue, "Last");
  await repo.readBody(issue);
  await expect(repo.comment(issue, "Too many")).rejects.toThrow("aborted");
  expect(await world.comments(issue)).toEqual(["Limited", "Lost", "Last"]);
});

it.each([
  ["yes\n", true],
  ["\n", false],
  ["", false],
])("at a terminal, takes %j for %s", async (typed, expected) => {
  const shown = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => shown.mockRestore());
  const terminal = Object.assign(new PassThrough().end(typed), { isTTY: true });
  expect(await mayWrite(REPO, "GitHub", "maintainer", terminal)).toBe(expected);
});
