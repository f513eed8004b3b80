import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { pinnedBinary } from "../../../../scripts/pinned-tools.js";
import { fail, hang, playbook, say, servePlaybook, usageLimit, when } from "../../../playbook/src/index";
import { clis } from "../../fixtures/clis.js";
import { createSite, PATIENTLY, sleeper } from "../../fixtures/site.js";

const PROMPT = "Fix the bug.";
const RESULT = { summary: "fixed" };
const isolatedKind = process.env.CONFORMANCE_CLI;

// For each CLI this file runs itself again, in a network namespace that has nothing but loopback.
if (isolatedKind) describe(isolatedKind, () => conformance(clis.find(({ kind }) => kind === isolatedKind)));
else {
  it.runIf(process.platform === "linux").each(clis)(
    "the real $kind conforms",
    { timeout: 600_000 },
    async ({ kind }) => {
      await pinnedBinary(kind);
      const namespace = ["--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"];
      const vitest = [
        "node_modules/vitest/vitest.mjs",
        "run",
        fileURLToPath(import.meta.url),
        "--reporter=verbose",
      ];
      const { exitCode, all } = await execa("bwrap", [...namespace, process.execPath, ...vitest], {
        cwd: fileURLToPath(new URL("../../../..", import.meta.url)),
        env: { CONFORMANCE_CLI: kind, NO_COLOR: "1" },
        all: true,
        reject: false,
      });
      expect(exitCode, all).toBe(0);
      expect(all).toMatch(/Tests +\d+ passed/);
    },
  );
}

function conformance({ kind, model, args, replyCost, shell, write, finish, login }) {
  let site, server;
  beforeEach(() => {
    expect(Object.keys(networkInterfaces())).toEqual(["lo"]);
    site = createSite();
    site.write(
      "data/work trees/1/.pi/settings.json",
      '{"retry":{"enabled":false,"provider":{"maxRetries":0}}}',
    );
  });
  afterEach(async () => {
    await server?.close();
    site.remove();
  });

  const keys = { ANTHROPIC_API_KEY: "dummy-anthropic-key", OPENAI_API_KEY: "dummy-openai-key" };
  const inWorktree = (name) => join(site.place.path, name);
  const logIn = () => site.write(`home/${login.path}`, JSON.stringify(login.file), 0o600);

  /** Every prompt gets these actions, as CLIs repeat a request that failed or that gave no result. */
  async function run(actions, request = {}, { credentials = keys, sandbox = true } = {}) {
    await server?.close();
    server = await servePlaybook(playbook(when(() => true, actions, { repeatable: true })));
    const env = {
      ...credentials,
      ANTHROPIC_BASE_URL: server.url,
      OPENAI_BASE_URL: `${server.url}/v1`,
      PATH: `${site.home}/bin:/usr/bin:/bin`,
    };
    const runners = site.runners(
      { kind, model, args: args?.(server.url) ?? [], path: await pinnedBinary(kind) },
      { env, sandbox },
    );
    return runners.run("agent", site.request({ prompt: PROMPT, ...request }));
  }

  it("edits, gives a result, and resumes with only the new run's usage", async () => {
    site.write("home/bin/project-tool", '#!/bin/sh\necho "tool ran"; env | grep _API_KEY=');
    const first = await run([
      say("Editing."),
      write("a.txt", "fixed\n"),
      shell("project-tool"),
      finish(RESULT),
    ]);
    expect(first).toMatchObject({ status: "finished", result: RESULT, usage: { tokens: 360 } });
    expect(first.usage.usd).toBeCloseTo(replyCost.usd * 3, 6);
    expect(server.requests[0].prompt).toContain(PROMPT);
    expect(readFileSync(inWorktree("a.txt"), "utf8")).toBe("fixed\n");
    expect(site.entries).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ kind: "message", text: "Editing." }),
        expect.objectContaining({ kind: "toolCall", text: expect.stringContaining("a.txt") }),
        expect.objectContaining({ kind: "toolResult", text: expect.stringContaining("tool ran") }),
      ]),
    );
    expect(site.transcript()).not.toContain("dummy-");
    expect(site.transcript()).not.toContain(kind === "codex" ? "ANTHROPIC" : "OPENAI");

    // The cap is below what the session has used, and above what this run will.
    const cap = { usd: replyCost.usd * 2.5, tokens: 300 };
    const second = await run([shell("true"), finish(RESULT)], {
      prompt: "Go on.",
      resume: first.session,
      cap,
    });
    expect(second).toMatchObject({ status: "finished", session: first.session });
    expect(second.usage).toEqual({ ...replyCost, usd: replyCost.usd * 2, tokens: 240 });
    expect(JSON.stringify(server.requests[0].body)).toContain(PROMPT);
  });

  it("works when sealed, with its key in no variable, process or file inside", async () => {
    // The transcript masks keys, so what the agent can see is written to a file.
    const look = `cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline > seen
      find "$HOME" "$TMPDIR" "$(dirname "${login.inRun}")" -type f -exec cat {} + >> seen`;
    const end = await run([shell(look), finish(RESULT)], { allowedHosts: [] });
    expect(end).toMatchObject({ status: "finished", result: RESULT, usage: { tokens: 240 } });

    const key = kind === "codex" ? keys.OPENAI_API_KEY : keys.ANTHROPIC_API_KEY;
    const { authorization, "x-api-key": apiKey } = server.requests[0].headers;
    expect(apiKey ?? authorization).toContain(key);
    const seen = readFileSync(inWorktree("seen"), "latin1");
    expect(seen.includes("sk-stand-in-")).toBe(true);
    expect(Object.values(keys).filter((one) => seen.includes(one))).toEqual([]);
  });

  it("finishes on prose alone, and starts afresh if a session's files are gone", async () => {
    const first = await run([say("Nothing to do.")], { resume: "../never-here" });
    expect(first).toMatchObject({ status: "finished", result: undefined, text: "Nothing to do." });

    const sessions = join(site.data, "runners/sessions");
    rmSync(join(sessions, readdirSync(sessions)[0], kind), { recursive: true });
    const second = await run([finish(RESULT)], { resume: first.session });
    expect(second).toMatchObject({ status: "finished", result: RESULT });
    expect(second.session).not.toBe(first.session);

    rmSync(site.place.path, { recursive: true });
    await site.runners().reapOrphans();
    expect(readdirSync(sessions)).toEqual([]);
  });

  it.each([true, false])("cannot write in read-only mode (sandbox: %s)", async (sandbox) => {
    const end = await run(
      [write("a.txt", "x\n"), shell("touch b.txt"), finish(RESULT)],
      { readOnly: true },
      { sandbox },
    );
    expect(end).toMatchObject({ status: "finished", result: RESULT });
    expect(readdirSync(site.place.path)).toEqual([".pi"]);
  });

  it("fails on a model error", async () => {
    expect(await run([fail({ status: 400, message: "The model broke." })])).toMatchObject({
      status: "failed",
      message: expect.stringContaining("The model broke."),
    });
  });

  it("reports a refused key", async () => {
    expect(await run([fail({ status: 401, message: "No." })])).toMatchObject({ status: "loginFailed" });
  });

  it.runIf(kind !== "codex")("reports a missing key", async () => {
    expect(await run([say("Unheard.")], {}, { credentials: {} })).toMatchObject({ status: "loginFailed" });
  });

  it("reports a usage limit, with its end where the CLI tells it", async () => {
    logIn();
    const resetsAt = new Date(Math.ceil(Date.now() / 60_000) * 60_000 + 3 * 3_600_000);
    const end = await run([usageLimit({ resetsAt })], {}, { credentials: {} });
    const told = { claude: resetsAt, codex: new Date(+resetsAt + 60_000), pi: null }[kind];
    expect(end).toMatchObject({ status: "usageLimit", resetsAt: told?.toISOString() ?? null });
  });

  it("uses a subscription login, keeps its refresh, and calls the cost an estimate", async () => {
    const file = logIn();
    const refresh = `sed s/stale/fresh/ "${login.inRun}" | tee "${login.inRun}.new" && mv "${login.inRun}.new" "${login.inRun}"`;
    const end = await run([shell(refresh), finish(RESULT)], {}, { credentials: {} });
    expect(end).toMatchObject({ status: "finished", usage: { tokens: 240, estimated: true } });
    expect(server.requests[0].headers.authorization).toBe(`Bearer ${login.token}`);
    expect(readFileSync(file, "utf8")).toContain("fresh");
    expect(site.transcript()).not.toContain(login.token);
  });

  it("is stopped at its cap in mid-run", async () => {
    const end = await run([shell("true"), shell("true"), hang()], { cap: { usd: 5, tokens: 200 } });
    expect(end.status).toBe("overBudget");
    expect(end.usage.tokens).toBeGreaterThanOrEqual(200);
    expect(end.usage.usd).toBeGreaterThan(0);
  });

  it("is cancelled with its children, with no sandbox to help", async () => {
    const [child, canceller] = [sleeper(), new AbortController()];
    const actions = [shell(`touch started; ${child.command}; true`), hang()];
    const end = run(actions, { signal: canceller.signal }, { sandbox: false });
    await expect.poll(child.count, PATIENTLY).toBe(1);
    await expect.poll(site.transcript, PATIENTLY).toContain(child.command);
    canceller.abort();
    expect(await end).toMatchObject({ status: "cancelled", session: expect.any(String) });
    expect(existsSync(inWorktree("started"))).toBe(true);
    expect(child.count()).toBe(0);
  });
}
