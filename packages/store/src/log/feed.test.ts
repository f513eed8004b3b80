import fc from "fast-check";
import { expect, it } from "vitest";
import { LOOP, openStore } from "../../test/sample-log";

const counter = { initialState: () => 0, evolve: (count) => count + 1, project: () => ({}) };
const WRITERS = 8;
const EACH = 1250;

it("shows a subscriber that reconnects at random each of 10,000 events once, in order, under 8 writers", async () => {
  const { store, url } = await openStore();

  async function writer(number) {
    const { store: own } = await openStore(url);
    const sizes = fc.sample(fc.integer({ min: 1, max: 9 }), { seed: number, numRuns: EACH });
    for (let version = 0; version < EACH;) {
      const length = Math.min(sizes[version], EACH - version);
      const events = Array.from({ length }, () => ({ type: "counted" }));
      ({ version } = await own.append(counter, `counter:${number}`, {
        version,
        events,
        at: "2026-03-01T00:00:00Z",
        actor: LOOP,
      }));
    }
  }

  async function subscriber() {
    const seen = [];
    const stays = fc.sample(fc.integer({ min: 1, max: 150 }), { seed: 1, numRuns: 1000 });
    while (seen.length < WRITERS * EACH) {
      const leaveAt = Math.min(seen.length + stays.pop(), WRITERS * EACH);
      const leave = new AbortController();
      for await (const recorded of store.follow(seen.at(-1)?.cursor ?? 0, leave.signal)) {
        if (seen.push(recorded) === leaveAt) leave.abort();
      }
    }
    return seen;
  }

  const [seen] = await Promise.all([
    subscriber(),
    ...Array.from({ length: WRITERS }, (_, number) => writer(number)),
  ]);

  const upTo = (length) => Array.from({ length }, (_, index) => index + 1);
  expect(seen.map(({ cursor }) => cursor)).toEqual(upTo(WRITERS * EACH));
  for (let number = 0; number < WRITERS; number++) {
    expect(seen.filter(({ stream }) => stream === `counter:${number}`).map(({ version }) => version)).toEqual(
      upTo(EACH),
    );
  }
});
