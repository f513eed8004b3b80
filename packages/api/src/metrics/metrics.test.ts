import { expect, it } from "vitest";
import { createMetricsHandler } from "./metrics";

const store = {
  stageCounts: async () => ({ working: 2, merged: 5 }),
  stepCounts: async () => ({ verified: 40, diverged: 1 }),
  inbox: async () => [{ kind: "approval" }, { kind: "approval" }, { kind: "diverged" }],
  agents: async () => [{ item: {} }, { item: {} }, { item: null }],
  totals: async () => ({ usd: 1.25, tokens: 9000 }),
};
const scrape = (actor) => createMetricsHandler(store, async () => actor)(new Request("http://localhost"));

it("gives a viewer every figure, with zeroes for an empty part of the inbox", async () => {
  const text = await (await scrape({ kind: "person", name: "reviewer", role: "viewer" })).text();
  expect(text.split("\n").filter((line) => !line.startsWith("#"))).toEqual([
    'checkweigh_items{stage="merged"} 5',
    'checkweigh_items{stage="working"} 2',
    'checkweigh_inbox_entries{kind="approval"} 2',
    'checkweigh_inbox_entries{kind="diverged"} 1',
    'checkweigh_inbox_entries{kind="proposal"} 0',
    'checkweigh_inbox_entries{kind="question"} 0',
    'checkweigh_inbox_entries{kind="stuck"} 0',
    'checkweigh_agents{state="idle"} 1',
    'checkweigh_agents{state="working"} 2',
    'checkweigh_steps{status="diverged"} 1',
    'checkweigh_steps{status="verified"} 40',
    "checkweigh_spend_usd 1.25",
    "checkweigh_spend_tokens 9000",
    "",
  ]);
});

it("refuses the signed-out", async () => {
  expect((await scrape(null)).status).toBe(401);
});
