import { describe, expect, it } from "vitest";
import { schemaOf, upcast } from "./upcast";

const upcasters = {
  "run.priced": [
    ({ cents, ...event }) => ({ ...event, usd: cents / 100 }),
    ({ usd, ...event }) => ({ ...event, cost: { usd } }),
  ],
};

describe("an event", () => {
  it.each([
    [1, { cents: 250 }],
    [2, { usd: 2.5 }],
    [3, { cost: { usd: 2.5 } }],
  ])("stored with schema %i is read in today's shape", (schema, fields) => {
    expect(upcast({ type: "run.priced", ...fields }, schema, upcasters)).toEqual({
      type: "run.priced",
      cost: { usd: 2.5 },
    });
  });

  it("is written with its type's newest schema", () => {
    expect([schemaOf("run.priced", upcasters), schemaOf("item.idle", upcasters)]).toEqual([3, 1]);
  });

  it("from a newer version is refused", () => {
    expect(() => upcast({ type: "run.priced" }, 4, upcasters)).toThrow("Upgrade to read it");
  });
});
