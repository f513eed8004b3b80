import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { Session as Inspector } from "node:inspector";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { call, createTestSession, fail, hang, playbook, say, StatefulMock, when } from "../index";

async function start(options = {}) {
  const session = await createTestSession(options);
  onTestFinished(() => session.dispose());
  return session;
}

const go = (...actions) => playbook(when("go", [...actions, say("Done")]));
const texts = (events) => events.map(({ text }) => text);
const throwing = () => {
  throw new Error("oops");
};

it("collects every event in order, and answers for sequence and timing", async () => {
  const build = (_params, { update }) => (update("half"), { text: "built", details: { size: 1 } });
  const { run, events, timing } = await start({ tools: { build }, mockTools: { lint: "ok", ship: "ok" } });
  await run(
    playbook(
      when("go", [
        say("On it"),
        call("build", { fast: true }),
        call("lint"),
        call("ship"),
        fail({ status: 500, message: "down" }),
      ]),
    ),
  );
  expect(events.all.slice(0, 5)).toMatchObject([
    { kind: "prompt", text: "go" },
    { kind: "say", text: "On it" },
    { kind: "toolCall", tool: "build", params: { fast: true } },
    { kind: "toolUpdate", text: "half" },
    { kind: "toolResult", text: "built", details: { size: 1 }, outcome: "real" },
  ]);
  expect(events.all.at(-1)).toEqual({ kind: "modelError", status: 500, message: "down" });
  expect(
    [
      ["build", "ship"],
      ["ship", "build"],
      ["lint", "lint"],
    ].map(events.sequenceOf),
  ).toEqual([true, false, false]);
  expect(timing.toolDuration("build")).toBe(events.toolResultsFor("build")[0].durationMs);
  expect(() => timing.toolDuration("other")).toThrow("no call of it finished");
});

describe("tool precedence", () => {
  const both = { tools: { bash: () => "real" }, mockTools: { bash: "mock" } };

  it("rejects a tool that is both real and mock", async () => {
    await expect((await start(both)).run(go(call("bash")))).rejects.toThrow('"bash" is both real and mock');
  });

  it("lets the mock win when lenient", async () => {
    const { run, events } = await start({ ...both, mode: "lenient" });
    await run(go(call("bash")));
    expect(texts(events.toolResultsFor("bash"))).toEqual(["mock"]);
  });

  it("names an unknown tool before anything runs, or at the call with validation off", async () => {
    const script = go(call("read"), call("toString"));
    const early = await start({ mockTools: { read: "" } });
    await expect(early.run(script)).rejects.toThrow(/"toString" is an unknown tool.*Known: read/);
    expect(early.events.all).toEqual([]);
    const late = await start({ mockTools: { read: "" }, validatePlaybook: false });
    await expect(late.run(script)).rejects.toMatchObject({ name: "DivergenceError" });
    expect(late.events.toolResultsFor("read")).toHaveLength(1);
  });
});

it("awaits after() before it binds the next parameters, across turns too", async () => {
  const { run, events } = await start({ mockTools: { create: "id-1", approve: "ok" } });
  let captured;
  const create = call("create")
    .after({ id: async ({ text }) => text, hidden: () => 1 })
    .after(async ({ text }) => (captured = await Promise.resolve(text)));
  await run(
    playbook(
      when("one", [create, call("approve", () => ({ id: captured })), say("")]),
      when("two", [call("approve", { params: (values) => values, dependencies: ["id"] }), say("")]),
    ),
  );
  expect(events.toolCallsFor("approve").map(({ params }) => params)).toEqual([
    { id: "id-1" },
    { id: "id-1" },
  ]);
});

describe("questions", () => {
  const wizard = async (_params, { ui }) => {
    const answers = [];
    for (const title of ["First", "Second", "Final"])
      answers.push(await ui.select(title, ["a", "b", "c"]).catch(() => "caught"));
    return answers.join();
  };

  it("answers a wizard by call number and by question", async () => {
    const select = new StatefulMock()
      .onCall(0)
      .return("a")
      .onCall(1)
      .return("b")
      .onCall(({ title }) => title === "Final")
      .return("c");
    const { run, events } = await start({ tools: { wizard }, mockUI: { select } });
    await run(go(call("wizard")));
    expect(texts(events.toolResultsFor("wizard"))).toEqual(["a,b,c"]);
    expect(select.calls.map(({ title }) => title)).toEqual(["First", "Second", "Final"]);
  });

  it.each([
    [{}, "an answer in mockUI.select"],
    [{ select: "z" }, 'one of ["a","b","c"]'],
    [{ select: new StatefulMock().onCall(0).return("a") }, "no answer for call 1"],
  ])("fails without a fitting answer, though the tool catches the error (%#)", async (mockUI, message) => {
    await expect((await start({ tools: { wizard }, mockUI })).run(go(call("wizard")))).rejects.toThrow(
      message,
    );
  });

  it("declines when lenient", async () => {
    const { run, events } = await start({ tools: { wizard }, mode: "lenient" });
    await run(go(call("wizard")));
    expect(events.ofKind("question").map(({ answer }) => answer)).toEqual([undefined, undefined, undefined]);
  });
});

describe("errors", () => {
  it("reports expected, actual, the trace and what remains", async () => {
    const { run } = await start({ tools: { deploy: throwing }, mockTools: { build: "built" } });
    await expect(run(go(call("build"), call("deploy", { to: "prod" })))).rejects
      .toThrowErrorMatchingInlineSnapshot(`
      [DivergenceError: The tool "deploy" failed.
      Expected: a result (set toolErrors to "capture" if the error is what you test)
      Actual:   oops
      Trace so far:
        when("go")
          call("build", {})
            result "built"
          call("deploy", {"to":"prod"})
      Remaining:
        when("go"): say("Done")]
    `);
  });

  it("captures a real tool's error when asked", async () => {
    const { run, events } = await start({ tools: { deploy: throwing }, toolErrors: "capture" });
    await run(go(call("deploy")));
    expect(events.toolResultsFor("deploy")).toMatchObject([{ text: "oops", isError: true }]);
  });

  it.each([
    ["a fixed mock", { content: "ok" }, '{"content":"ok"}'],
    ["a fixed mock of null", null, "null"],
    ["a function", async () => 42, "42"],
    ["a stateful mock", { answer: () => ({ text: 1 }) }, '{"text":1}'],
  ])("says that %s returned the wrong shape, and what it returned", async (_name, deploy, actual) => {
    const { run } = await start({ mockTools: { deploy } });
    const error = await run(go(call("deploy"))).catch((thrown) => thrown);
    expect(error).toMatchObject({ name: "DivergenceError", expected: "a string or { text }", actual });
    expect(error.message).toContain('The mock of "deploy" returned the wrong shape');
    expect(error.message).not.toContain("threw");
  });

  it("takes a real tool's wrong shape for that tool's error", async () => {
    const { run, events } = await start({ tools: { deploy: () => 42 }, toolErrors: "capture" });
    await run(go(call("deploy")));
    expect(events.toolResultsFor("deploy")).toMatchObject([
      { text: "A tool must return a string or { text }, but this one returned 42.", isError: true },
    ]);
  });

  const needsId = call("ok", { params: (values) => values, dependencies: ["id"] });
  it.each([
    ["a mock throws", go(call("bad")), ["go"], 'The mock of "bad" threw'],
    ["a mock returns nothing", go(call("empty")), ["go"], "must return a string or { text }"],
    ["after() throws", go(call("ok").after(throwing)), ["go"], 'The after() of "ok" threw'],
    ["a parameter function throws", go(call("ok", throwing)), ["go"], "parameter function"],
    ["a match throws", playbook(when(throwing, [say("")])), ["go"], "The match of when(throwing) threw"],
    [
      "a dependency is undefined",
      go(call("ok").after({ id: () => undefined }), needsId),
      ["go"],
      'a value for "id"',
    ],
    ["a turn runs out", playbook(when("go", [call("ok")])), ["go"], "exhausted"],
    ["the turns run out", go(), ["go", "go"], "exhausted"],
    ["a turn is left", go(), [], "not consumed"],
    ["there is no text to send", playbook(when(/go/, [say("")])), undefined, "Pass { prompts }"],
  ])("fails the test when %s, even while capturing", async (_name, script, prompts, message) => {
    const { run } = await start({
      mockTools: { ok: "ok", bad: throwing, empty: () => {} },
      toolErrors: "capture",
    });
    await expect(run(script, { prompts })).rejects.toThrow(message);
  });

  it.each([
    [{ mode: "loose" }, 'Use "strict" or "lenient"'],
    [{ toolTimeoutMs: Infinity }, "toolTimeoutMs is Infinity"],
    [{ sessionFile: "a.jsonl" }, "Add extensions"],
  ])("refuses the options %j", async (options, message) => {
    await expect(createTestSession(options)).rejects.toThrow(message);
  });
});

describe("time limits", () => {
  it("ends a tool that never returns, and aborts its signal", async () => {
    let signal;
    const stuck = (_params, context) => new Promise(() => (signal = context.signal));
    const { run } = await start({ tools: { stuck }, toolTimeoutMs: 10 });
    await expect(run(go(call("stuck")))).rejects.toThrow('The tool "stuck" timed out');
    expect(signal.aborted).toBe(true);
    await expect(run(go())).rejects.toThrow("An earlier run of this session failed");
  });

  it("ends a model that hangs", async () => {
    const { run } = await start({ runTimeoutMs: 10 });
    await expect(run(playbook(when("go", [hang()])))).rejects.toThrow("The run timed out");
  });
});

describe("debugging", () => {
  it("logs each action as it is played", async () => {
    const lines = [];
    await (
      await start({ mockTools: { read: "text" }, verbose: (line) => lines.push(line) })
    ).run(go(call("read")));
    expect(lines).toEqual(['when("go")', '  call("read", {})', '    result "text"', '  say("Done")']);
  });

  it("holds a diverged run until the pause is over", async () => {
    const order = [];
    const pauseOnError = async ({ error, events, cwd }) => {
      await new Promise(setImmediate);
      order.push([error.actual, events.all.at(-1).kind, existsSync(cwd)]);
    };
    const { run } = await start({ tools: { deploy: throwing }, pauseOnError });
    await run(go(call("deploy"))).catch(() => order.push("rejected"));
    expect(order).toEqual([["oops", "toolResult", true], "rejected"]);
  });

  it("stops an attached debugger", async () => {
    const printed = vi.spyOn(console, "error").mockImplementation(() => {});
    const inspector = new Inspector();
    onTestFinished(() => (inspector.disconnect(), printed.mockRestore()));
    const stops = [];
    inspector.connect();
    inspector.on("Debugger.paused", ({ params }) => stops.push(params.callFrames[0].functionName));
    inspector.post("Debugger.enable");
    await expect((await start({ pauseOnError: true })).run(go(), { prompts: [] })).rejects.toThrow();
    expect(stops).toEqual(["pause"]);
    expect(printed).toHaveBeenCalledWith(expect.stringContaining("not consumed"));
  });
});

it("gives concurrent sessions of one playbook their own folders, and removes them", async () => {
  const script = go(call("write"));
  const sessions = await Promise.all(
    ["a", "b"].map((text) =>
      start({ tools: { write: (_params, { cwd }) => (writeFileSync(join(cwd, "f"), text), "ok") } }),
    ),
  );
  await Promise.all(sessions.map(({ run }) => run(script)));
  expect(sessions.map(({ cwd }) => readFileSync(join(cwd, "f"), "utf8"))).toEqual(["a", "b"]);
  await (await start({ cwd: sessions[1].cwd })).dispose();
  await sessions[0].dispose();
  expect(sessions.map(({ cwd }) => existsSync(cwd))).toEqual([false, true]);
});
