import { expect, it } from "vitest";
import { joinActivities } from "./join";

const step = (action) => ({ do: action, step: "s2", summary: "A step" });
const WAIT = { do: "wait", ms: 1000, summary: "A wait" };

/** Each part gives its answer after `ms`. */
function joined({ plan = step("execute"), verify = { do: "plan" }, ms = 0 }) {
  const calls = [];
  let now = 0;
  const answer = (call, next) => {
    calls.push(call);
    now += ms;
    return next;
  };
  const loop = {
    plan: async (_item, _run, reading) => answer(reading ? `plan from ${reading}` : "plan", plan),
    execute: async (_item, id) => answer(`execute ${id}`, step("verify")),
    verify: async (_item, _id, onJudged) => {
      onJudged("its reading");
      return answer("verify", verify);
    },
  };
  return { calls, ...joinActivities(loop, { now: () => new Date(now).toISOString() }) };
}

it("goes from one verification to the next, and plans from the reading that it has", async () => {
  const { calls, verify } = joined({});
  expect(await verify("item", "s1")).toEqual(step("verify"));
  expect(calls).toEqual(["verify", "plan from its reading", "execute s2"]);
});

it("leaves runs and waits to the workflow", async () => {
  const [running, waiting] = [joined({ plan: step("run") }), joined({ verify: WAIT })];
  expect([await running.plan("item"), running.calls]).toEqual([step("run"), ["plan"]]);
  expect([await waiting.verify("item", "s1"), waiting.calls]).toEqual([WAIT, ["verify"]]);
});

it("goes no further once another worker could have taken over", async () => {
  const [slow, frozen] = [joined({ ms: 3000 }), joined({ ms: 60_000 })];
  expect(await slow.verify("item", "s1")).toEqual(step("execute"));
  expect([await frozen.verify("item", "s1"), await frozen.plan("item")]).toEqual([
    { do: "plan" },
    step("execute"),
  ]);
  expect(frozen.calls).toEqual(["verify", "plan"]);
});
