import { expect, it } from "vitest";
import { advertise } from "./advertise";

it("takes the runs of a missing program only while no other worker has it", async () => {
  const rows = new Map();
  const engine = {
    clock: { now: () => "2026-03-01T12:00:00Z" },
    settings: { runners: { claude: { concurrency: 2 }, codex: { concurrency: 5 } } },
    store: {
      workers: async () => [...rows.values()],
      advertise: async (row) => void rows.set(row.id, row),
      wake: async () => undefined,
    },
  };
  expect(await advertise(engine, "a", ["claude"])).toEqual({ claude: 2, codex: 5 });
  expect(rows.get("a").runners).toEqual({ claude: 2 });
  expect(await advertise(engine, "b", ["codex"])).toEqual({ codex: 5 });
  expect(await advertise(engine, "a", ["claude"])).toEqual({ claude: 2 });
});
