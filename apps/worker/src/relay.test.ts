import { expect, it } from "vitest";
import { relay } from "./relay";

it.each([1, 10])("wakes the other items, once each, while Temporal refuses %i", async (count) => {
  const ids = Array.from({ length: 25 }, (_, index) => `issue:acme/shop#${index}`);
  const refused = ids.slice(0, count);
  const outbox = [...ids];
  const woken = [];
  const store = {
    wake: async (targets) => void outbox.push(...targets.map(({ id }) => id)),
    async relay(deliver) {
      const taken = outbox.splice(0);
      await deliver(taken);
      return taken.length;
    },
  };
  const signalWithStart = async (_, { workflowId }) =>
    refused.includes(workflowId) ? Promise.reject(new Error("Too many signals.")) : woken.push(workflowId);

  for (let round = 0; round < 2; round += 1)
    await expect(relay(store, { workflow: { signalWithStart } })).rejects.toThrow(/#0.*Too many signals/);
  expect(woken).toEqual(ids.slice(count));
  expect(outbox.toSorted()).toEqual(refused);
});
