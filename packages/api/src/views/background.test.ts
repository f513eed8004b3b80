import { expect, it } from "vitest";
import { readBackground } from "./background";

const store = {
  load: async () => ({ state: { work: { lineup: { members: [{ issue: 1 }, { issue: 2 }] } } } }),
  runs: async (item) => [{ run: { report: { refusedHosts: [`host${item.at(-1)}.example`] } } }],
};

it.each([
  [{ kind: "proposal", step: null }, "issue", "host7.example"],
  [{ kind: "approval", step: "s1" }, "train", "host1.example, host2.example"],
])("names the hosts that were refused behind %o of a(n) %s", async (entry, kind, hosts) => {
  const item = { id: `${kind}:acme/shop:7`, kind, repo: "acme/shop" };
  expect((await readBackground(store, entry, item)).refusedHosts).toBe(
    `The sandbox refused an agent ${hosts}.`,
  );
});
