import { Refused } from "@checkweigh/engine";
import { describe, expect, it } from "vitest";
import {
  cleared,
  collect,
  issue,
  judged,
  openStore,
  planned,
  projections,
  REPO,
  woken,
  write,
  writeSample,
} from "../../test/sample-log";
import { HashChain } from "./log-file";

async function sample() {
  const { store } = await openStore();
  await writeSample(store);
  return store;
}

describe("rebuild", () => {
  it("gives the same rows after they were dropped or damaged, and wakes nothing", async () => {
    const store = await sample();
    const before = await projections(store);
    await woken(store);
    await store.prisma.$executeRaw`TRUNCATE steps, runs, diffs, inbox, agents, repos`;
    await store.prisma.item.update({ where: { id: issue(4) }, data: { id: issue(99), stream: issue(99) } });
    await store.prisma.item.update({ where: { id: issue(1) }, data: { stage: "wrong" } });

    expect(await store.rebuild()).toBe(await store.latestCursor());
    expect(await projections(store)).toEqual(before);
    expect(Object.values(before).every((rows) => rows.length > 0)).toBe(true);
    expect(await woken(store)).toEqual([]);
  });

  it("loses nothing that is written while it runs", async () => {
    const store = await sample();
    let isWriting = true;
    async function writer() {
      for (let step = 0; step < 30; step++)
        await write(store, issue(2), [planned(`more-${step}`), cleared, judged("verified")]);
      isWriting = false;
    }
    async function rebuilder() {
      while (isWriting) await store.rebuild();
    }
    await Promise.all([writer(), rebuilder()]);
    const raced = await projections(store);

    await store.rebuild();
    expect(raced).toEqual(await projections(store));
    expect(raced.step).toHaveLength(34);
  });
});

describe("deleteItem", () => {
  it("deletes all of a finished item, and nothing else", async () => {
    const store = await sample();
    await store.appendTranscript(issue(1), "run-1", [{ at: "", kind: "output", text: "hello" }]);
    await expect(store.deleteItem(issue(2))).rejects.toThrow(/unfinished/);
    await expect(store.deleteItem(issue(9))).rejects.toThrow(Refused);
    await store.deleteItem(issue(1));

    expect((await collect(store.exportLog())).join()).not.toContain(issue(1));
    expect(
      Object.values(await projections(store))
        .flat()
        .map(({ stream }) => stream),
    ).not.toContain(issue(1));
    expect(await store.transcript("run-1", 0)).toEqual([]);
    expect(await store.unfinishedItems()).toHaveLength(3);
    await expect(store.prisma.event.deleteMany()).rejects.toThrow(/append-only/);
  });
});

describe("export and import", () => {
  it("give the same rows and the same export, also through CRLF, a BOM and blank lines", async () => {
    const source = await sample();
    const lines = await collect(source.exportLog());
    const { store } = await openStore();
    const report = await store.importLog([
      `\uFEFF${lines[0]}\r`,
      ...lines.slice(1).flatMap((line) => [" ", `${line}\r`]),
      "",
    ]);

    expect(report).toEqual({ events: await source.latestCursor(), blobs: 1 });
    expect(await projections(store)).toEqual(await projections(source));
    expect(await collect(store.exportLog())).toEqual(lines);
    expect((await woken(store)).sort()).toEqual([issue(2), issue(3), issue(4), `repo:${REPO}`]);
    await expect(store.importLog(lines)).rejects.toThrow(/already has items/);
  });

  it("replace a fresh server's own bookkeeping, and keep a repository that the file lacks", async () => {
    const lines = await collect((await sample()).exportLog());
    const { store } = await openStore();
    await write(store, "fleet", [{ type: "fleet.resized", size: 7 }]);
    for (const repo of [REPO, "acme/site"]) await write(store, `repo:${repo}`, [{ type: "repo.connected" }]);
    await store.importLog(lines);

    expect((await write(store, "fleet", [])).state).toMatchObject({ size: 2 });
    expect((await store.repos()).map(({ name }) => name)).toEqual([REPO, "acme/site"]);
  });

  it("refuse a torn or altered file with its line, and change nothing", async () => {
    const lines = await collect((await sample()).exportLog());
    const { store } = await openStore();
    await write(store, "fleet", [{ type: "fleet.resized", size: 7 }]);
    const before = await collect(store.exportLog());
    function resealed(index, change) {
      const chain = new HashChain();
      const contents = lines.map((line, at) => ({
        ...JSON.parse(line),
        hash: undefined,
        ...(at === index && change),
      }));
      return contents.map((content) => JSON.stringify({ ...content, hash: chain.next(content) }));
    }

    const faults = [
      [[], /Line 1: the file is empty/],
      [["name,age"], /Line 1: this is not the header/],
      [[...lines.slice(0, 5), lines[5].slice(0, 40)], /Line 6: this is not a whole JSON object/],
      [lines.slice(0, -1), new RegExp(`Line ${lines.length - 1}: .* no footer`)],
      [lines.with(3, lines[3].replace("cart", "curt")), /Line 4: its hash/],
      [lines.toSpliced(7, 1), /Line 8: its hash/],
      [[...lines, ...lines], new RegExp(`Line ${lines.length + 1}: .* after its footer`)],
      [resealed(0, { format: 2 }), /Line 1: .* Upgrade/],
      [resealed(3, { schema: 9 }), /Line 4: .* newer Checkweigh/],
      [resealed(3, { version: 5 }), /Line 4: .* from version 0 to 5/],
      [resealed(3, { at: "yesterday" }), /Line 4: at is wrong/],
      [resealed(5, { event: { type: "step.planned" } }), /Line 4: .* cannot be replayed/],
      [resealed(lines.length - 2, { base64: "AAAA" }), /not the SHA-256/],
    ];
    for (const [file, message] of faults) {
      await expect(store.importLog(file)).rejects.toMatchObject({
        name: "Refused",
        message: expect.stringMatching(message),
      });
    }
    expect(await collect(store.exportLog())).toEqual(before);
  });

  it("never seal an export that a deletion may have torn", async () => {
    const store = await sample();
    const lines = store.exportLog()[Symbol.asyncIterator]();
    await lines.next();
    await lines.next();
    await store.deleteItem(issue(1));
    await expect(collect(lines)).rejects.toThrow(/deleted during the export/);
  });
});
