import { expect, it } from "vitest";
import { NOW, Story } from "../../test/story";
import { gate } from "./gate";
import { buildPlan } from "./plan/build";
import { planFor } from "./plan/next";
import { DONE } from "./plan/plan";
import { itemStreamOf } from "./stream";

/** A kind that no registry holds. It comments once, and is then over. */
const greeting = {
  name: "greeting",
  isNumberedByForge: false,
  transitions: { greet: "work" },
  initialWork: { hasGreeted: false },
  evolve({ work }, { type }) {
    if (type === "greeting.sent") work.hasGreeted = true;
  },
  plan: (input) =>
    input.state.work.hasGreeted
      ? DONE
      : buildPlan(greeting.tree(), input, {
          transition: "greet",
          summary: "Say hello",
          commands: [{ kind: "github.comment", issue: 1, marker: "hello", body: "Hello.", about: "hello" }],
          findings: [{ code: "new", risk: "high", message: "It is the first." }],
          facts: [{ type: "greeting.sent" }],
        }),
  tree: () => ({ issue: { number: 1, markers: [] } }),
  mark: () => ({ updatedAt: NOW, entries: [], editedAt: null }),
  priority: () => 1,
  headline: () => ({ title: "Hello", url: "" }),
  objections: () => [],
  summarise: () => ({ branch: null, pull: null, parent: null, proposal: null }),
};

it("takes a new kind of item through the gate, the inbox and verification with no change to shared code", () => {
  const stream = itemStreamOf(greeting);
  const stamp = { at: NOW, actor: { kind: "person", name: "maintainer", role: "admin" } };
  let state = stream.initialState("greeting:acme/shop:1");
  const append = (events) =>
    void (state = events.reduce((so, event) => stream.evolve(so, event, stamp), state));
  const send = (intent) => append(stream.decide(state, intent, stamp));
  function look() {
    const planned = planFor(greeting, { ...new Story().input, state });
    const context = { ids: { step: "s1", wait: "w1" }, input: {}, confidence: 1, isShadow: false, now: NOW };
    append([...planned.facts, ...gate(planned.state, planned.decision, context)]);
    return planned.decision.kind;
  }

  look();
  const { inbox, item } = stream.project(state, state, { ...stamp, event: { type: "item.idle" } });
  expect(item).toMatchObject({ id: "greeting:acme/shop:1", title: "Hello", waitReason: "approval" });
  expect(inbox).toMatchObject([{ kind: "approval", issue: null, summary: "Say hello" }]);

  send({ type: "answer", entry: "s1", verb: "approve", text: "" });
  look();
  send({ type: "markExecuted", step: "s1", fence: 0 });
  send({ type: "judge", step: "s1", verdict: { status: "verified", diffs: [] }, updatedAt: NOW });
  expect([state.work, look()]).toEqual([{ hasGreeted: true }, "done"]);
});

it("refuses the id of another kind", () => {
  expect(() => itemStreamOf(greeting).initialState("issue:acme/shop:1")).toThrow(/not an item id/);
});
