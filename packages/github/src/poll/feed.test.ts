import fc from "fast-check";
import { expect, it } from "vitest";
import { markAt, readFeed, revisable } from "./feed";

const START = Date.parse("2026-01-01T00:00:00Z");

it("reports every change, also of one second and across pages, and then goes quiet", async () => {
  const step = fc.record({
    waitMs: fc.constantFrom(0, 300, 1000, 90_000),
    issue: fc.option(fc.nat(9), { freq: 3 }),
  });
  const property = fc.asyncProperty(fc.array(step, { maxLength: 40 }), async (steps) => {
    const stamps = new Map();
    const unreported = new Set();
    let now = START;
    let mark = markAt(0);
    async function* pages() {
      const newestFirst = [...stamps].sort((a, b) => b[1] - a[1]);
      const entries = newestFirst.map(([issue, at]) =>
        revisable(issue, new Date(at).toISOString(), now, issue),
      );
      for (let start = 0; start < entries.length; start += 3) yield entries.slice(start, start + 3);
    }
    async function poll() {
      const read = await readFeed(mark, pages());
      mark = read.mark;
      for (const issue of read.fresh) unreported.delete(issue);
      return read.fresh;
    }
    for (const { waitMs, issue } of steps) {
      now += waitMs;
      if (issue === null) {
        await poll();
      } else {
        stamps.set(issue, now - (now % 1000));
        unreported.add(issue);
      }
    }
    now += 1000;
    await poll();
    expect([...unreported, ...(await poll())]).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

it("reads only the first page of a bulk edit once a minute has passed, and still reports what follows", async () => {
  const stamps = Array.from({ length: 30 }, (_, issue) => [issue, START]);
  let mark = markAt(0);
  async function poll(now) {
    let pages = 0;
    async function* list() {
      const entries = stamps.map(([issue, at]) => revisable(issue, new Date(at).toISOString(), now, issue));
      for (; pages * 3 < entries.length;) yield entries.slice(pages * 3, ++pages * 3);
    }
    const read = await readFeed(mark, list());
    mark = read.mark;
    return { pages, fresh: read.fresh.length };
  }
  expect(await poll(START + 5000)).toEqual({ pages: 10, fresh: 30 });
  expect(await poll(START + 61_000)).toEqual({ pages: 10, fresh: 0 });
  expect(await poll(START + 62_000)).toEqual({ pages: 1, fresh: 0 });
  stamps.unshift([30, START + 30_000]);
  expect(await poll(START + 63_000)).toEqual({ pages: 1, fresh: 1 });
});
