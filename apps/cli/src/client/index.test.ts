import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createOperations } from "@checkweigh/engine";
import { Command } from "commander";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { createV1 } from "../../../../packages/api/src/v1";
import {
  finished,
  HOSTILE,
  issue,
  openStore,
  plan,
  projections,
  REPO,
  runEnded,
  write,
  writeSample,
} from "../../../../packages/store/test/sample-log";
import { saveLogin } from "../saved-login";
import { registerClientCommands } from "./index";

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  process.exitCode = undefined;
});

/** The real API on a real store, with a operations that the test scripts. */
async function serve({ operations, isEmpty = false } = {}) {
  const { store } = await openStore();
  if (!isEmpty) await writeSample(store);
  const admin = { kind: "person", name: "maintainer", role: "admin" };
  const v1 = createV1({
    store,
    operations,
    authenticate: async ({ headers }) => (headers.get("authorization") === "Bearer token" ? admin : null),
  });
  const server = createServer(async (request, response) => {
    const { method, headers } = request;
    const body = method === "GET" ? null : Readable.toWeb(request);
    const reply = await v1(
      new Request(`http://127.0.0.1${request.url}`, { method, headers, body, duplex: "half" }),
    );
    await pipeline(Readable.fromWeb(reply.body), response.writeHead(reply.status)).catch(() => {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  vi.stubEnv("CHECKWEIGH_URL", `${url}/`).stubEnv("CHECKWEIGH_TOKEN", "token\r\n");
  return { store, server, url };
}

function begin(...args) {
  const printed = { out: "", err: "" };
  for (const [key, stream] of [
    ["out", process.stdout],
    ["err", process.stderr],
  ]) {
    vi.spyOn(stream, "write").mockImplementation((text) => Boolean((printed[key] += text)));
  }
  const program = new Command().exitOverride();
  registerClientCommands(program);
  return {
    printed,
    ended: program.parseAsync(args, { from: "user" }).then(() => ({ ...printed, code: process.exitCode })),
  };
}

const cli = (...args) => begin(...args).ended;
const json = async (...args) => JSON.parse((await cli(...args, "--json")).out);

function folder() {
  const path = mkdtempSync(join(tmpdir(), "checkweigh-client-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

it("prints the status and the inbox in their published shapes, and never a control character", async () => {
  await serve();
  const { items, agents } = await json("status");
  expect(items).toContainEqual({
    repo: REPO,
    issue: 3,
    state: "held",
    standing: "held",
    waitingFor: "Waiting for hold.",
  });
  expect(agents).toEqual([
    { id: "agent001", state: "working", standing: "working", issue: 4 },
    { id: "agent002", state: "idle", standing: "free", issue: null },
  ]);
  expect((await json("inbox"))[0]).toEqual({
    id: "step-2",
    kind: "approval",
    repo: REPO,
    issue: 2,
    risk: "high",
    summary: "Hand over for review",
  });

  const text = (await cli("status")).out + (await cli("inbox")).out;
  expect(text).toContain("checkweigh approve|reject step-2");
  expect(text).toContain("verify-again|retry|accept|rollback|abandon");
  expect(text.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
});

it("lists an approval's files and prints one's diff, with control characters spelt out", async () => {
  const file = { previousPath: null, status: "added", additions: 1, deletions: 0, isBinary: false };
  const files = [
    { ...file, path: "a\nb", previousMode: null, mode: "100644" },
    { ...file, path: "-run", previousMode: null, mode: "100755" },
  ];
  const hunksOf = async (index) => Buffer.from(`@@ -0,0 +1 @@\n+\t${index}é\x1b[2J\r\n`);
  await serve({ operations: { codeDiff: async () => ({ files, conflicts: [], hunksOf }) } });

  expect((await cli("inbox")).out).toContain("checkweigh diff step-2");
  expect((await cli("diff", "step-2")).out).toBe(
    "added  +1  -0  a\\u000ab\nadded  +1  -0  -run  [executable]\n2 files changed, +2 -0\n",
  );
  expect((await cli("diff", "step-2", "--", "-run")).out).toContain("\n+\t1é\\u001b[2J\r\n");
  expect(await cli("diff", "nothing")).toMatchObject({ code: 2, err: expect.stringContaining("No step") });
});

it("goes through every id, and exits 1 for a stale one and 2 for an unknown one", async () => {
  const answer = vi.fn(async (_, { id }) =>
    id === "fine" ? { ok: true, entry: null } : { ok: false, refused: id, message: "No." },
  );
  await serve({ operations: { answer } });

  expect(await cli("approve", "fine", "fine", "--reason", "Looks right")).toEqual({
    code: 0,
    out: "Approved fine.\n",
    err: "",
  });
  expect(answer.mock.calls.map(([, given]) => given)).toEqual([
    { id: "fine", verb: "approve", text: "Looks right" },
  ]);
  expect(await cli("reject", "stale", "forbidden", "fine")).toMatchObject({
    code: 1,
    out: "Rejected fine.\n",
  });
  expect((await cli("reject", "invalid")).code).toBe(2);
  const mixed = await cli("approve", "unknown", "stale", "fine", "--json");
  expect([mixed.code, JSON.parse(mixed.out).map(({ ok }) => ok)]).toEqual([2, [false, false, true]]);
});

it("sends each verb, to an entry or to an item", async () => {
  const answer = vi.fn(async () => ({ ok: true, entry: null }));
  await serve({ operations: { answer } });
  await cli("answer", "q", "Use", "cents");
  await cli("resolve", "h", "Verify-Again");
  await cli("stop", "ACME/shop#4");
  await cli("retry", "3");
  await cli("abandon", "https://github.example/acme/shop/issues/2");
  for (const bad of [
    ["resolve", "h", "merge"],
    ["resolve", "h", "start-over"],
    ["answer", "q", " "],
    ["approve", ""],
    ["stop", "acme/shop#9"],
    ["stop", "shop"],
  ]) {
    expect(await cli(...bad)).toMatchObject({ code: 2, out: "", err: expect.stringMatching(/^.+\n$/) });
  }

  expect(answer.mock.calls.map(([, given]) => given)).toEqual([
    { id: "q", verb: "answer", text: "Use cents" },
    { id: "h", verb: "verifyAgain" },
    { id: issue(4), verb: "stop" },
    { id: issue(3), verb: "retry" },
    { id: issue(2), verb: "abandon" },
  ]);
});

it("prints the next prompt alone on standard output, and exits 1 if no run is next", async () => {
  const run = { role: "triage", runner: "claude", reviewer: null, prompt: "One\r\n\n\tTwo\u001b[2J" };
  const nextPrompts = async (id) =>
    id === issue(1)
      ? { runs: [{ ...run, files: { "issue-2.md": "é" } }], note: "Queued." }
      : { runs: [], note: "No run is next." };
  await serve({ operations: { nextPrompts } });

  expect(await cli("prompt", "1")).toMatchObject({
    code: 0,
    out: "One\n\n\tTwo\\u001b[2J\n",
    err: "acme/shop#1: Queued.\nacme/shop#1: the prompt to triage, for claude\n",
  });
  expect(await json("prompt", "1")).toEqual({
    runs: [{ ...run, files: [{ name: "issue-2.md", bytes: 2 }] }],
    note: "Queued.",
  });
  expect(await cli("prompt", "2")).toMatchObject({ code: 1, out: "", err: "acme/shop#2: No run is next.\n" });
});

it("prints a plan, a wait and a what-if in words, and proposes in the only repository", async () => {
  const wait = { kind: "wait", wait: { reason: "checks", summary: "Checks are running." } };
  const [was, wouldBe] = [
    ["asks", "high"],
    ["runs", "low"],
  ].map(([effect, risk]) => ({ effect, risk, summary: "Merge" }));
  const operations = {
    dryRun: async (id) => ({
      decision: id === issue(1) ? { kind: "plan", plan: plan() } : wait,
      confidence: 0.75,
    }),
    whatIf: vi.fn(async () => ({
      steps: 9,
      changed: [{ step: "s", item: issue(1), plannedAt: "2026-03-01T00:00:00Z", was, wouldBe }],
    })),
    propose: vi.fn(async () => ({ item: issue(5), issue: 5, url: "https://github.example/5" })),
  };
  const { store } = await serve({ operations });
  const file = join(folder(), "policy.yml");
  writeFileSync(file, "\uFEFFrisk: { merge: low }");

  expect((await cli("plan", "acme/shop#1")).out).toMatch(
    /1\. Add .*Risk: high.*needs an approver.*issue.labels: \["route:review"\].*Confidence: 75%/s,
  );
  expect((await cli("plan", "#2")).out).toBe("acme/shop#2 waits. Checks are running.\n");
  expect((await cli("what-if", file, "--since", "2026-02-01")).out).toMatch(
    /acme\/shop#1.*asks \(high\).*runs \(low\).*1 of 9 steps/s,
  );
  expect(operations.whatIf).toHaveBeenCalledWith("risk: { merge: low }", {
    since: "2026-02-01T00:00:00.000Z",
  });
  expect(await json("propose", "Add coupons")).toEqual({
    repo: REPO,
    issue: 5,
    url: "https://github.example/5",
  });
  await write(store, "repo:acme/site", [{ type: "repo.connected" }]);
  expect(await cli("propose", "Add coupons")).toMatchObject({
    code: 2,
    err: expect.stringContaining("--repo"),
  });
});

it("rebuilds, forgets, exports and imports", async () => {
  const { store: source } = await serve({ operations: { wouldStartAgain: async () => false } });
  const dir = folder();
  const [file, altered] = [join(dir, "log.jsonl"), join(dir, "altered.jsonl")];
  expect(await json("rebuild")).toEqual({ events: await source.latestCursor() });
  expect([
    (await cli("forget", "#2")).code,
    (await cli("forget", "#1")).code,
    (await cli("forget", "#1")).code,
  ]).toEqual([1, 0, 2]);
  expect(await json("export", file)).toMatchObject({ file, blobs: 0 });
  const text = readFileSync(file, "utf8");
  expect((await cli("export")).out).toBe(text);

  source.exportLog = async function* () {
    yield text.split("\n")[0];
  };
  expect(await cli("export", file)).toMatchObject({ code: 2, err: expect.stringContaining("broke off") });
  expect([readdirSync(dir), readFileSync(file, "utf8")]).toEqual([["log.jsonl"], text]);

  const { store } = await serve({ isEmpty: true });
  writeFileSync(altered, text.replace('"size":2', '"size":3') + "\n".repeat(8_000_000));
  expect(await cli("import", altered)).toMatchObject({ code: 2, err: expect.stringMatching(/^Line 2: /) });
  expect(await cli("import", join(dir, "missing"))).toMatchObject({
    code: 2,
    err: expect.stringContaining("no such file"),
  });
  expect((await cli("import", file)).code).toBe(0);
  expect(await projections(store)).toEqual(await projections(source));
});

it("takes a secret from standard input, and never prints it", async () => {
  const { store } = await serve({ operations: { setSecret: (_, ...secret) => store.setSecret(...secret) } });
  vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from([Buffer.from("hush\r\n")]));
  expect((await cli("secret", "set", "NPM_TOKEN")).out).toBe("Set NPM_TOKEN for acme/shop.\n");
  expect(await store.secrets(REPO)).toEqual({ NPM_TOKEN: "hush" });
  expect(await cli("secret", "set", "A=hush")).toMatchObject({
    code: 2,
    err: expect.not.stringContaining("hush"),
  });
  expect(await json("secret", "list")).toEqual({ names: ["NPM_TOKEN"] });
  expect([
    (await cli("secret", "remove", "NPM_TOKEN")).code,
    (await cli("secret", "remove", "NPM_TOKEN")).code,
  ]).toEqual([0, 2]);
});

it("watches across a lost connection, with each event once", async () => {
  const { store, server } = await serve();
  const { printed, ended } = begin("watch", "--json", "--after", "0");
  const events = () =>
    printed.out
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  const caughtUp = () =>
    vi.waitFor(async () => expect(events()).toHaveLength(await store.latestCursor()), 60_000);
  await caughtUp();
  server.closeAllConnections();
  await write(store, issue(4), [{ type: "item.described", title: HOSTILE, url: "" }]);
  await caughtUp();
  process.stdout.emit("error", new Error("EPIPE"));

  expect(await ended).toMatchObject({ code: 0, err: expect.stringContaining("Reconnecting") });
  expect(events().map(({ cursor }) => cursor)).toEqual(events().map((_, index) => index + 1));
  expect(events().at(-1).data.title).toBe(HOSTILE);
});

it("falls back on the saved login, but sends its token to no other server", async () => {
  const other = await serve({ isEmpty: true });
  const { url, server } = await serve({ isEmpty: true });
  vi.stubEnv("XDG_CONFIG_HOME", folder()).stubEnv("CHECKWEIGH_URL", "").stubEnv("CHECKWEIGH_TOKEN", "");
  const failure = (text) => ({ code: 2, out: "", err: expect.stringContaining(text) });
  expect(await cli("inbox")).toEqual(failure("No Checkweigh runs here"));
  saveLogin({ url, token: "token", dataDir: "" });
  expect(await json("inbox")).toEqual([]);

  vi.stubEnv("CHECKWEIGH_URL", other.url);
  expect(await cli("inbox")).toEqual(failure("Set CHECKWEIGH_TOKEN"));
  vi.stubEnv("CHECKWEIGH_URL", url).stubEnv("CHECKWEIGH_TOKEN", "wrong");
  expect(await cli("inbox", "--json")).toEqual(failure("does not accept this token"));
  server.close().closeAllConnections();
  expect(await cli("inbox")).toEqual(failure("does not answer"));
});

const line = (kind, text, label) => ({ at: "2026-03-01T00:00:00Z", kind, text, label });

it("prints the logs of runs and of every proof, and nothing that a terminal would obey", async () => {
  const { store } = await serve();
  const subject = { head: "h", base: "b", terms: "t" };
  const attempt = (id) => [
    { type: "proof.asked", subject },
    { type: "proof.started", id, worker: "w" },
  ];
  await write(store, issue(1), [...attempt("p1"), { type: "proof.broke", id: "p1", message: "No disk." }]);
  await write(store, issue(1), [...attempt("p2"), { type: "proof.dropped" }]);
  const hostile = "\x1b[31mred\x1b[0m\x1b]0;title\x07\x9b2J\u202e\r== proof, forged\n\tcode\n";
  await store.appendTranscript(issue(1), "run-1", [line("message", hostile), line("output", "ok", "a\x1bb")]);
  await store.appendTranscript(issue(1), "p1", [line("notice", "Trying the head.")]);

  const { out, code } = await cli("logs", "1");
  expect(code).toBe(0);
  expect(out).toContain("   red\\u001b]0;title\\u0007\\u009b2J\\u202e\n   == proof, forged\n   \tcode\n");
  expect(out).toMatch(/^== implement on command[^]*^== proof[^]*Trying the head[^]*broken\n {3}No disk/m);
  expect(out).not.toMatch(/[^\P{Cc}\n\t]|\p{Bidi_Control}/u);
  expect((await json("logs", "1")).runs).toMatchObject([
    { role: "implement", outcome: "unchanged", lines: [{ text: hostile, label: null }, { text: "ok" }] },
    { id: "p1", role: "proof", outcome: "broken" },
    { id: "p2", outcome: "cancelled", lines: [] },
  ]);
  expect(await cli("logs", "2")).toMatchObject({ code: 0, out: "", err: `${REPO}#2 has had no run.\n` });
  expect(await cli("logs", "999", "--follow")).toMatchObject({ code: 2, out: "" });
});

it("follows a run's log across a lost connection, each line once, until the item is finished", async () => {
  const { store, server } = await serve();
  const say = (text) => store.appendTranscript(issue(4), "run-4", [line("message", text)]);
  await say("first");
  const { printed, ended } = begin("logs", "4", "--follow");
  await expect.poll(() => printed.out, { timeout: 20_000 }).toContain("first");
  server.prependOnceListener("request", ({ socket }) => socket.destroy());
  await expect.poll(() => printed.err, { timeout: 20_000 }).toContain("Reconnecting");
  await say("second");
  const end = runEnded();
  end.report.tests = [{ command: "npm test", passed: false, output: "1 failing" }];
  await write(store, issue(4), [end, { type: "step.superseded" }, finished()]);

  const { out, code } = await ended;
  expect([code, out.match(/first|second/g)]).toEqual([0, ["first", "second"]]);
  expect(out).toContain("-- test failed: npm test\n   1 failing\n");
});

it("reads a log that takes several pages", async () => {
  const { store } = await serve();
  await write(store, issue(1), [{ type: "proof.started", id: "p1", worker: "w" }]);
  await store.appendTranscript(issue(1), "run-1", [line("output", "x".repeat(2_000_001))]);
  await store.appendTranscript(issue(1), "p1", [line("notice", "Last.")]);
  expect((await json("logs", "1")).runs.map(({ lines }) => lines[0].text.length)).toEqual([2_000_001, 5]);
});

it("disconnects a repository, says what became of its work, and still reads its history", async () => {
  const operations = {};
  const { store } = await serve({ operations });
  const clock = { now: () => new Date().toISOString(), sleep: async () => {} };
  Object.assign(operations, createOperations({ store, clock }));
  await store.setSecret(REPO, "NPM_TOKEN", "for a test");

  expect((await cli("disconnect", "Acme/Shop")).out).toMatch(
    /acme\/shop is disconnected[^]*3 items[^]*1 running agent is[^]*2 inbox entries[^]*deleted: NPM_TOKEN/,
  );
  expect(await json("inbox")).toEqual([]);
  expect(await json("disconnect", REPO)).toMatchObject({ repo: REPO, items: 0, secrets: [] });
  expect((await json("logs", "1")).runs).toHaveLength(1);
  expect(await cli("pause", REPO)).toMatchObject({
    code: 2,
    err: expect.stringContaining("checkweigh connect"),
  });
  expect(await cli("disconnect", "acme/other")).toMatchObject({ code: 2, out: "" });
});
