import { expect, it } from "vitest";
import { runItemLoop } from "./item";

const step = (action) => ({ do: action, step: "s1", summary: "A step", runs: [] });
const [PLAN, DONE] = [{ do: "plan" }, { do: "done" }];
const WAIT = { do: "wait", ms: 60_000, summary: "A wait" };
/** A wake-up comes while the activity works out this answer. */
const woken = (answer) => ({ woken: answer });

/** Runs the loop on activities that give these answers in turn. Runs end when nothing else is left to happen. */
async function callsFor(answers, overrides = {}) {
  const calls = [];
  const wakeUp = { isPending: false };
  let haveEnded = false;
  const activity = (name) => async () => {
    calls.push(name);
    const answer = answers.shift();
    wakeUp.isPending ||= answer.woken !== undefined;
    return answer.woken ?? answer;
  };
  const end = await runItemLoop({
    wakeUp,
    plan: activity("plan"),
    execute: activity("execute"),
    verify: activity("verify"),
    shouldInterrupt: activity("look"),
    startRuns() {
      calls.push("run");
      return { ended: Promise.resolve(), haveEnded: () => haveEnded, cancel: () => calls.push("cancel") };
    },
    until: async (isMet) => (haveEnded ||= !isMet()),
    within: async (_, isMet) => isMet(),
    waitForWakeUp: async (ms) => void calls.push(wakeUp.isPending ? "no wait" : `wait ${ms}`),
    shouldRestart: () => false,
    ...overrides,
  });
  return [...calls, end].join(", ");
}

it("does what each activity says", async () => {
  expect(await callsFor([step("execute"), step("verify"), PLAN, WAIT, DONE])).toBe(
    "plan, execute, verify, plan, wait 60000, plan, done",
  );
});

it("drops a wake-up that verification has covered, and keeps one that came later", async () => {
  expect(await callsFor([woken(step("verify")), PLAN, WAIT, DONE])).toContain("wait 60000");
  expect(await callsFor([step("verify"), woken(PLAN), WAIT, DONE])).toContain("no wait");
});

it("looks once more if it is woken as it ends", async () => {
  expect(await callsFor([woken(DONE), DONE])).toBe("plan, plan, done");
});

it("has `execute` record a run that never began, and does not start it again", async () => {
  expect(await callsFor([step("run"), step("run"), DONE])).toBe("plan, run, verify, execute, done");
});

it("starts the runs of the next step, which verification has gone on to plan", async () => {
  expect(await callsFor([step("run"), { ...step("run"), step: "s2" }, DONE])).toBe(
    "plan, run, verify, run, verify, done",
  );
});

it("looks again at each wake-up during a run, and cancels the run when told to", async () => {
  expect(await callsFor([woken(step("run")), woken(false), true, DONE])).toBe(
    "plan, run, look, look, cancel, verify, done",
  );
});

it("does not look again if the run ends within a burst of wake-ups", async () => {
  expect(await callsFor([woken(step("run")), DONE, DONE], { within: async () => true })).toBe(
    "plan, run, verify, plan, done",
  );
});

it("lets its host restart it only between steps", async () => {
  let asked = 0;
  expect(await callsFor([step("execute"), step("verify"), PLAN], { shouldRestart: () => ++asked > 1 })).toBe(
    "plan, execute, verify, restart",
  );
});
