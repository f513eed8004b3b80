import { expect, it, vi } from "vitest";
import { route } from "./route";

it("wakes all that wait for checks in the repository, when a check's branch is not told", async () => {
  const store = { unfinishedItems: async () => [], wake: vi.fn() };
  await route({ store }, { name: "acme/shop", readyLabel: "route:ready" }, [{ kind: "checks" }]);
  expect(store.wake).toHaveBeenCalledExactlyOnceWith([
    { waitingFor: "firstCheck", repo: "acme/shop" },
    { waitingFor: "checks", repo: "acme/shop" },
  ]);
});
