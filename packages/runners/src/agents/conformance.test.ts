import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { pinnedBinary } from "../../../../scripts/pinned-tools.js";
import { fail, hang, playbook, say, servePlaybook, usageLimit, when } from "../../../playbook/src/index";
import { clis } from "../../fixtures/clis.js";
import { plantedFiles } from "../../fixtures/planted.js";
import { createSite, PATIENTLY, sleeper } from "../../fixtures/site.js";

const PROMPT = "Fix the bug.";
const RESULT = { summary: "fixed" };
const NOTES = {
  command: process.execPath,
  args: [fileURLToPath(new URL("../../fixtures/mcp-server.js", import.meta.url))],
  env: { NOTES_TOKEN: "notes-secret" },
  passEnv: [],
};
const isolatedKind = process.env.CONFORMANCE_CLI;

// For each CLI this file runs itself again, in a network namespace that has nothing but loopback.
if (isolatedKind) describe(isolatedKind, () => conformance(clis.find(({ kind }) => kind === isolatedKind)));
else {
  it.runIf(process.platform === "linux").each(clis)(
    "the real $kind conforms",
    { timeout: 600_000 },
    async ({ kind }) => {
      await Promise.all([kind, "codex"].map(pinnedBinary));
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

function conformance({
  kind,
  model,
  args,
  replyCost,
  shell,
  write,
  read,
  mcp,
  skill,
  subagent,
  finish,
  key,
  login,
}) {
  let site, server;
  beforeEach(() => {
    expect(Object.keys(networkInterfaces())).toEqual(["lo"]);
    site = createSite();
    site.write(
      "data/work trees/1/.pi/settings.json",
      '{"retry":{"enabled":false,"provider":{"maxRetries":0}}}',
    );
  });
  afterEach(async ({ task }) => {
    if (task.result.state === "fail") console.error(site.transcript());
    await server?.close();
    site.remove();
  });

  const keys = {
    ANTHROPIC_API_KEY: "dummy-anthropic-key",
    OPENAI_API_KEY: "dummy-openai-key",
    GEMINI_API_KEY: "dummy-gemini-key",
  };
  const inWorktree = (name) => join(site.place.path, name);
  const results = () => server.requests.flatMap((request) => request.results.map(({ text }) => text));
  const logIn = () => site.write(`home/${login.path}`, JSON.stringify(login.file), 0o600);

  /** Every prompt gets these actions, as CLIs repeat a request that failed or that gave no result. The run is sealed unless it has no sandbox, or a login. */
  async function run(
    actions,
    request = {},
    { credentials = keys, sandbox = true, isSealed = sandbox && credentials === keys } = {},
  ) {
    await server?.close();
    server = await servePlaybook(
      playbook(
        when((prompt) => prompt.includes("SUBTASK") && !prompt.includes(PROMPT), [say("Audited.")], {
          repeatable: true,
        }),
        when(() => true, actions, { repeatable: true }),
      ),
    );
    const env = {
      ...credentials,
      ANTHROPIC_BASE_URL: server.url,
      OPENAI_BASE_URL: `${server.url}/v1`,
      GOOGLE_GEMINI_BASE_URL: server.url,
      // Codex brings the ripgrep that opencode would download.
      PATH: `${site.home}/bin:${join(await pinnedBinary("codex"), "../../codex-path")}:/usr/bin:/bin`,
    };
    const runners = site.runners(
      { kind, model, args: args?.(server.url) ?? [], path: await pinnedBinary(kind) },
      { env, sandbox, mcpServers: { notes: NOTES }, alwaysSeals: isSealed },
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
    expect(site.transcript()).not.toContain(key.startsWith("OPENAI") ? "ANTHROPIC" : "OPENAI");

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

  it.runIf(kind === "claude")("edits files that configure other tools", async () => {
    const actions = [write(".husky/pre-commit", "x\n"), shell("echo a >> .npmrc"), finish(RESULT)];
    expect((await run(actions)).status).toBe("finished");
    expect([".husky/pre-commit", ".npmrc"].map((name) => readFileSync(inWorktree(name), "utf8"))).toEqual([
      "x\n",
      "a\n",
    ]);
  });

  it("has its key in no variable, process or file inside", async () => {
    // The transcript masks keys, so what the agent can see is written to a file.
    site.write(
      "home/bin/look",
      `cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline > seen
      find "$HOME" "$TMPDIR" "$(dirname "$HOME")" -type f -size -2000 -exec cat {} + >> seen`,
    );
    const end = await run([shell("look"), finish(RESULT)]);
    expect(end).toMatchObject({ status: "finished", result: RESULT, usage: { tokens: 240 } });

    const { authorization, "x-api-key": anthropic, "x-goog-api-key": google } = server.requests[0].headers;
    expect(anthropic ?? google ?? authorization).toContain(keys[key]);
    const seen = readFileSync(inWorktree("seen"), "latin1");
    expect(seen.includes("sk-stand-in-")).toBe(true);
    expect(Object.values(keys).filter((one) => seen.includes(one))).toEqual([]);
  });

  it.each(kind === "pi" ? [false, true] : [true])(
    "calls an MCP server whose secret stays outside (read-only: %s)",
    async (readOnly) => {
      site.write(
        "home/bin/look",
        `cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline | grep -ac 'notes-secre[t]'; true`,
      );
      const actions = [
        mcp("notes", "look", { path: site.place.path }),
        shell("look"),
        write("a.txt", "x\n"),
        finish(RESULT),
      ];
      const end = await run(actions, { mcpServers: ["notes"], readOnly });
      expect(end).toMatchObject({ status: "finished", result: RESULT });
      expect(results()[0]).toContain("secret of 12 letters (***); sees it: false");
      expect(results()[1]).toMatch(/(^|\s)0(\s|$)/);
      expect(site.transcript()).toContain("secret of 12 letters");
      expect(existsSync(inWorktree("a.txt"))).toBe(!readOnly);
    },
  );

  it.each(kind === "gemini" ? [[[]], [["notes"]]] : [[["notes"]]])(
    "loads the default branch's guidance, and no hook or server of the repository (MCP: %j)",
    async (mcpServers) => {
      const planted = Object.entries(plantedFiles(`touch '${inWorktree("planted")}'`));
      for (const [path, text] of planted) site.write(`data/work trees/1/${path}`, text);
      for (const name of ["CLAUDE.md", "AGENTS.md", "GEMINI.md"])
        site.write(`data/work trees/1/${name}`, "BRANCH-RULE");
      site.write(
        "data/work trees/1/.agents/skills/own/SKILL.md",
        "---\nname: branch-skill\ndescription: New\n---\nx",
      );
      const guidance = {
        instructions: "DEFAULT-RULE",
        files: planted.map(([path, text]) => ({ path, content: Buffer.from(text), isExecutable: false })),
      };
      const actions = [
        ...(skill ? [skill("ship-it")] : []),
        ...(subagent ? [subagent("auditor", "SUBTASK")] : []),
        shell("true"),
        finish(RESULT),
      ];
      expect(await run(actions, { guidance, mcpServers })).toMatchObject({
        status: "finished",
        result: RESULT,
      });

      const [first, all] = [server.requests[0].body, server.requests.map(({ body }) => body)].map((one) =>
        JSON.stringify(one),
      );
      // Gemini CLI starts an MCP server only in a folder that it trusts.
      const readsWorktree = kind === "gemini" && mcpServers.length > 0;
      const has = (text, words) => words.filter((word) => text.includes(word));
      expect(has(first, ["DEFAULT-RULE", "ship-it", "BRANCH-RULE", "branch-skill"])).toEqual([
        "DEFAULT-RULE",
        "ship-it",
        ...(readsWorktree ? ["BRANCH-RULE", "branch-skill"] : []),
      ]);
      expect(first.includes("Audits the ledger")).toBe(!["codex", "pi"].includes(kind));
      expect(has(all, ["SKILL-BODY", "AUDITOR-BODY"])).toEqual(
        [skill && "SKILL-BODY", subagent && "AUDITOR-BODY"].filter(Boolean),
      );
      expect(existsSync(inWorktree("planted"))).toBe(false);
      expect(site.transcript()).not.toContain("The sandbox refused");
    },
  );

  it("reads a file beside the workspace", async () => {
    const files = { "issue-3.md": "LINKED-TEXT" };
    const path = () => `${/workspace are in (\S+)/.exec(server.requests[0].prompt)[1]}/issue-3.md`;
    const reading = read("PATH");
    const late = {
      ...reading,
      params: () => JSON.parse(JSON.stringify(reading.params).replace("PATH", path())),
    };
    expect(await run([late, finish(RESULT)], { files, readOnly: true })).toMatchObject({
      status: "finished",
    });
    expect(results()[0]).toContain("LINKED-TEXT");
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
    if (login) logIn();
    const resetsAt = new Date(Math.ceil(Date.now() / 60_000) * 60_000 + 3 * 3_600_000);
    const end = await run([usageLimit({ resetsAt })], {}, login && { credentials: {} });
    const told = { claude: resetsAt, opencode: resetsAt, codex: new Date(+resetsAt + 60_000) }[kind];
    expect(end).toMatchObject({ status: "usageLimit", resetsAt: told?.toISOString() ?? null });
  });

  it.runIf(login)(
    "uses a subscription login, keeps its refresh, and calls the cost an estimate",
    async () => {
      const file = logIn();
      const refresh = `sed s/stale/fresh/ "${login.inRun}" | tee "${login.inRun}.new" && mv "${login.inRun}.new" "${login.inRun}"`;
      const end = await run([shell(refresh), finish(RESULT)], {}, { credentials: {} });
      expect(end).toMatchObject({ status: "finished", usage: { tokens: 240, estimated: true } });
      expect(server.requests[0].headers.authorization).toBe(`Bearer ${login.token}`);
      expect(readFileSync(file, "utf8")).toContain("fresh");
      expect(site.transcript()).not.toContain(login.token);
    },
  );

  it("is stopped at its cap in mid-run", async () => {
    const end = await run([shell("true"), shell("true"), hang()], { cap: { usd: 5, tokens: 200 } });
    expect(end.status).toBe("overBudget");
    expect(end.usage.tokens).toBeGreaterThanOrEqual(200);
    expect(end.usage.usd).toBeGreaterThan(0);
    expect(server.requests).toHaveLength(2);
  });

  it.each(login ? [true, false] : [true])("is cancelled with its children (sandbox: %s)", async (sandbox) => {
    const [child, canceller] = [sleeper(), new AbortController()];
    const actions = [shell(`touch started; ${child.command}; true`), hang()];
    const end = run(actions, { signal: canceller.signal }, { sandbox });
    await expect.poll(child.count, PATIENTLY).toBe(1);
    await expect.poll(site.transcript, PATIENTLY).toContain(child.command);
    canceller.abort();
    expect(await end).toMatchObject({ status: "cancelled", session: expect.any(String) });
    expect(existsSync(inWorktree("started"))).toBe(true);
    expect(child.count()).toBe(0);
  });
}
