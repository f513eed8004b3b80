import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { installPinned } from "../../../../scripts/pinned-tools.js";
import { call, createTestSession, hang, playbook, say, StatefulMock, usageLimit, when } from "../index";

const [planner, guard, broken] = ["planner", "guard", "broken"].map((name) =>
  join(import.meta.dirname, `../../fixtures/${name}.ts`),
);
const realTools = ["plan_propose", "plan_approve"];
const propose = call("plan_propose", { title: "Ship" });
const go = (...actions) => playbook(when("go", [...actions, say("Done")]));

let resolvePiFrom;
beforeAll(async () => {
  resolvePiFrom = await installPinned("pi");
});

async function start(options = {}) {
  const session = await createTestSession({ extensions: [planner], realTools, resolvePiFrom, ...options });
  onTestFinished(() => session.dispose());
  return session;
}

const texts = (events) => events.map(({ text }) => text);

it("runs an extension's tools for real, with late-bound parameters and a stateful approval", async () => {
  const confirm = new StatefulMock().onCall(0).return(false).onCall(1).return(true);
  const session = await start({ mockUI: { confirm } });
  const approve = call("plan_approve", { params: ({ id }) => ({ id }), dependencies: ["id"] });
  await session.run(go(propose.after({ id: ({ details }) => details.id }), approve, approve));
  expect(texts(session.events.toolResultsFor("plan_approve"))).toEqual([
    "Declined plan-1",
    "Approved plan-1",
  ]);
  expect(session.extensionTools).toEqual(realTools);
  expect(session.events.ofKind("prompt")[0].system).toContain(session.cwd);
});

describe("tool precedence", () => {
  it("mocks an extension's tool, runs pi's own when told, and adds new ones", async () => {
    const session = await start({
      realTools: ["write", "ls"],
      mockTools: { plan_propose: "mocked", deploy: { text: "down", isError: true } },
      tools: { shout: ({ text }) => text.toUpperCase() },
    });
    await session.run(
      go(
        propose,
        call("write", { path: "a.txt", content: "a" }),
        call("ls"),
        call("deploy"),
        call("shout", { text: "hi" }),
      ),
    );
    expect(session.events.ofKind("toolResult")).toMatchObject([
      { outcome: "mock", text: "mocked" },
      { outcome: "real" },
      { outcome: "real", text: "a.txt" },
      { outcome: "mock", text: "down", isError: true },
      { outcome: "real", text: "HI" },
    ]);
    expect(readFileSync(join(session.cwd, "a.txt"), "utf8")).toBe("a");
  });

  it("when strict, rejects a tool that is neither real nor mock, or is defined twice", async () => {
    const session = await start({ realTools: [], tools: { plan_approve: () => "mine" } });
    await expect(session.run(go(propose, call("plan_approve")))).rejects.toMatchObject({
      problems: [
        expect.stringContaining("has no mock"),
        expect.stringContaining("both in tools and in an extension"),
      ],
    });
  });

  it("does not run pi's shell in place of a mock that is undefined", async () => {
    const session = await start({ realTools: [], mockTools: { bash: undefined } });
    await expect(session.run(go(call("bash", { command: "true" })))).rejects.toThrow('"bash" has no mock');
  });

  it("when lenient, runs an extension's tool unasked, but never pi's shell", async () => {
    const session = await start({ realTools: [], mode: "lenient" });
    await session.run(go(propose));
    await expect(session.run(go(call("bash", { command: "true" })))).rejects.toThrow('"bash" has no mock');
  });
});

describe("several extensions", () => {
  it("lets them talk, and runs their hooks around a mock", async () => {
    const session = await start({ extensions: [planner, guard], mockTools: { bash: "ok" } });
    const bash = call("bash", { command: "make" });
    await session.run(go(bash, propose, bash));
    expect(session.events.toolResultsFor("bash")).toMatchObject([
      { outcome: "blocked", text: "Propose a plan first" },
      { outcome: "mock", text: "ok" },
    ]);
  });

  it("refuses one that is missing, fails to load or repeats a tool's name", async () => {
    const twin = join((await start()).cwd, "twin.ts");
    copyFileSync(planner, twin);
    await expect(start({ extensions: ["nowhere.ts"] })).rejects.toThrow("nowhere.ts does not exist");
    await expect(start({ extensions: [broken] })).rejects.toThrow(/broken\.ts.*needs the planner/);
    await expect(start({ extensions: [planner, twin] })).rejects.toThrow('"plan_propose" conflicts');
  });

  it("plays the prompts that they send, from a command or after a turn", async () => {
    const session = await start({ extensions: [planner, guard] });
    await session.run(playbook(when(/plan for tea/, [say("I give up")]), when("Try again", [say("Done")])), {
      prompts: ["/plan tea"],
    });
    expect(texts(session.events.ofKind("prompt"))).toEqual(["Draft a plan for tea", "Try again"]);
  });

  it("reports a call to a tool that one switched off as blocked", async () => {
    const session = await start();
    await session.run(go(propose), { prompts: ["/freeze", "go"] });
    expect(session.events.toolResultsFor("plan_propose")).toMatchObject([{ outcome: "blocked" }]);
  });
});

it("streams text to extensions in pieces, and collects a tool's partial results", async () => {
  const session = await start({ extensions: [planner, guard] });
  const text = "A sentence that is long enough to arrive in several pieces.";
  await session.run(playbook(when("go", [propose, say(text)])));
  const pieces = texts(session.events.ofKind("notice"));
  expect([pieces.length > 1, pieces.join("")]).toEqual([true, text]);
  expect(texts(session.events.ofKind("toolUpdate"))).toEqual(["drafting"]);
});

it("keeps an extension's state across a restart only through sessionFile", async () => {
  const fresh = await start();
  const sessionFile = join(fresh.cwd, "session.jsonl");
  const first = await start({ sessionFile });
  await first.run(go(propose));
  await first.dispose();
  expect(texts((await start({ sessionFile })).events.ofKind("status"))).toEqual(["1 plans"]);
  expect(texts(fresh.events.ofKind("status"))).toEqual(["0 plans"]);
});

it("keeps concurrent sessions apart", async () => {
  const sessions = await Promise.all([start(), start(), start()]);
  await Promise.all(sessions.map((session) => session.run(go(propose))));
  expect(sessions.flatMap(({ events }) => texts(events.ofKind("toolResult")))).toEqual(
    Array(3).fill("Proposed plan-1"),
  );
});

describe("errors", () => {
  const throwing = () => {
    throw new Error("oops");
  };

  it.each([
    ["a real tool throws", go(call("plan_approve", { id: "x" })), "There is no plan x"],
    ["parameters miss the schema", go(call("bash", {})), /"bash" failed[^]*command/],
    ["a hook throws", go(call("bash", { command: "confuse" })), /tool_call handler threw[^]*cannot parse/],
    ["a command throws", playbook(when("/crash", [say("")])), "out of plans"],
    ["a question has no mock", go(call("plan_approve", { id: "plan-1" })), "mockUI.confirm"],
    ["a callback throws", go(propose.after(throwing)), /after\(\) of "plan_propose" threw/],
    ["the playbook runs out", playbook(when("go", [propose])), "exhausted"],
    ["a follow-up has no turn", playbook(when("go", [say("I give up")])), 'the prompt "Try again"'],
  ])("fails the test when %s", async (_name, script, message) => {
    const session = await start({ extensions: [planner, guard], mockTools: { bash: "ok" } });
    await expect(session.run(script)).rejects.toThrow(message);
  });

  it("captures a real tool's error when asked", async () => {
    const session = await start({ toolErrors: "capture" });
    await session.run(go(call("plan_approve", { id: "x" })));
    expect(session.events.toolResultsFor("plan_approve")).toMatchObject([{ isError: true, outcome: "real" }]);
  });

  it("ends a turn at a usage limit, and takes the next prompt", async () => {
    const session = await start();
    await session.run(playbook(when("a", [usageLimit({ resetsAt: new Date(0) })]), when("b", [say("Back")])));
    expect(session.events.all.slice(-3)).toMatchObject([{ status: 429 }, { text: "b" }, { text: "Back" }]);
  });

  it("ends a hanging model at the time limit", async () => {
    const session = await start({ runTimeoutMs: 50 });
    await expect(session.run(playbook(when("go", [hang()])))).rejects.toThrow("The run timed out");
  });

  it("says how to install pi where it is missing", async () => {
    const { cwd } = await start();
    await expect(start({ resolvePiFrom: cwd })).rejects.toThrow(
      "npm install -D @mariozechner/pi-coding-agent@",
    );
  });
});
