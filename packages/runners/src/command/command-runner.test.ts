import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { createSite, PATIENTLY } from "../../fixtures/site.js";

let site;
beforeEach(() => void (site = createSite()));
afterEach(() => site.remove());

describe.each([true, false])("the command runner (sandbox: %s)", (sandbox) => {
  const run = (command, request = {}) =>
    site.runners({ command }, { sandbox }).run("agent", site.request(request));

  it("runs in the worktree with the prompt, role and issue, and leaves nothing else behind", async () => {
    const prompt = "$(touch injected) `id` 'é'";
    const end = await run(
      'cat /dev/stdin > prompt; echo "$CHECKWEIGH_ROLE $CHECKWEIGH_ISSUE" > /dev/stderr',
      { prompt },
    );
    expect(end).toMatchObject({ status: "finished", result: undefined, text: "implement 7", session: null });
    expect(readFileSync(join(site.place.path, "prompt"), "utf8")).toContain(prompt);
    expect(readdirSync(site.place.path)).toEqual(["prompt"]);
    expect(readdirSync(join(site.data, "runners/launches"))).toEqual([]);
  });

  it("does not mind a program that never reads a long prompt", async () => {
    expect(await run("true", { prompt: "x".repeat(3_000_000) })).toMatchObject({ status: "finished" });
  });

  it("runs a script from the user's home", async () => {
    const script = site.write("home/bin/agent.sh", "#!/bin/sh\necho here");
    expect(await run(script)).toMatchObject({ text: "here" });
    expect(await run("~/bin/agent.sh")).toMatchObject({ text: "here" });
  });

  it("fails with the end of the output, and still takes the usage", async () => {
    const end = await run(
      `echo '{"usage":{"tokens":50,"usd":0.25}}' > "$CHECKWEIGH_RESULT"; seq 100000; exit 3`,
    );
    expect(end).toMatchObject({ status: "failed", usage: { tokens: 50, usd: 0.25, estimated: false } });
    expect(end.message).toMatch(/^Exited with code 3\.\n[^]*\n100000$/);
    expect(end.message.length).toBeLessThan(10_000);
  });

  it("names a program that does not exist", async () => {
    expect(await run("no-such-agent")).toMatchObject({
      status: "failed",
      message: expect.stringMatching(/no-such-agent: .*not found/),
    });
  });
});

describe("the result file", () => {
  const run = (command) => site.runners({ command }).run("agent", site.request());

  it.each([
    ["JSON", '{"verdict":"approve"}', { verdict: "approve" }],
    ["a BOM and CRLF", '\uFEFF{\r\n"verdict":"approve"}\r\n\r\n', { verdict: "approve" }],
    ["UTF-16BE", Buffer.from('\uFEFF{"verdict":"approve"}', "utf16le").swap16(), { verdict: "approve" }],
    ["UTF-16LE", Buffer.from('\uFEFF{"verdict":"approve"}', "utf16le"), { verdict: "approve" }],
    ["prose", "looks good\n", "looks good"],
    ["a blank file", " \n", undefined],
    ["usage beside a result", '{"proposal":"p","usage":{"usd":-1}}', { proposal: "p" }],
    ["usage alone", '{"usage":{}}', undefined],
    ["endless nesting", "[".repeat(5000) + "]".repeat(5000), expect.any(String)],
  ])("reads %s", async (_, text, result) => {
    const end = await run(`cp ${site.write("given", text)} "$CHECKWEIGH_RESULT"`);
    expect(end).toEqual({
      status: "finished",
      result,
      text: "",
      session: null,
      usage: { tokens: 0, usd: 0, estimated: false },
    });
  });

  it.each([
    ["a link to a hidden file", "ln -s DATA/key", "is not a plain file"],
    ["a FIFO", "mkfifo", "is not a plain file"],
    ["a folder", "mkdir", "is not a plain file"],
    ["a huge file", "head -c 2000000 /dev/zero >", "is larger than 1024 KB"],
  ])("refuses %s", async (_, make, reason) => {
    site.write("data/key", '{"key":"private"}');
    const end = await run(`${make.replace("DATA", site.data)} "$CHECKWEIGH_RESULT"`);
    expect(end).toMatchObject({ status: "failed", message: `The result in $CHECKWEIGH_RESULT ${reason}.` });
  });
});

describe("runners", () => {
  it("hold runs past the cap until a slot is free, and let a waiting one be cancelled", async () => {
    const command =
      "touch started-$CHECKWEIGH_ISSUE; until [ -e go ]; do sleep 0.05; done; mkdir alone && rmdir alone";
    const runners = site.runners({ command, concurrency: 1 });
    const waiter = new AbortController();
    const [first, second, third] = [{ issue: 1 }, { issue: 2, signal: waiter.signal }, { issue: 3 }].map(
      (request) => runners.run("agent", site.request(request)),
    );
    await expect.poll(() => existsSync(join(site.place.path, "started-1")), PATIENTLY).toBe(true);
    waiter.abort();
    expect(await second).toMatchObject({ status: "cancelled" });
    expect(readdirSync(site.place.path)).toEqual(["started-1"]);
    site.write("data/work trees/1/go", "");
    expect([(await first).status, (await third).status]).toEqual(["finished", "finished"]);
  });

  it("say which names exist", async () => {
    expect(await site.runners().run("constructor", site.request())).toMatchObject({
      status: "failed",
      message: "No runner is named constructor. Pick one of: agent.",
    });
  });

  it("treat a missing CLI as a failed login, and say how to install it", async () => {
    const end = await site
      .runners({ kind: "codex", path: join(site.root, "codex") })
      .run("agent", site.request());
    expect(end).toMatchObject({
      status: "loginFailed",
      message: expect.stringContaining("npm install -g @openai/codex"),
    });
  });
});
