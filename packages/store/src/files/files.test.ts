import { expect, it } from "vitest";
import { HOSTILE, issue, openStore, writeSample } from "../../test/sample-log";

it("keeps a blob's bytes once, under its item", async () => {
  const { store } = await openStore();
  const bytes = Uint8Array.from({ length: 300 }, (_, index) => index).subarray(1);
  const [name, again] = await Promise.all([store.putBlob(issue(1), bytes), store.putBlob(issue(1), bytes)]);

  expect(again).toBe(name);
  expect([...(await store.getBlob(issue(1), name))]).toEqual([...bytes]);
  expect(await store.getBlob(issue(1), await store.putBlob(issue(1), new Uint8Array()))).toHaveLength(0);
  await expect(store.getBlob(issue(2), name)).rejects.toThrow(/no stored file/);
});

it("deflates a blob, and still reads one that was stored as it was", async () => {
  const { store } = await openStore();
  const bytes = Buffer.from("A line that repeats.\n".repeat(1000));
  const name = await store.putBlob(issue(1), bytes);
  await store.prisma
    .$executeRaw`INSERT INTO blobs (item, name, bytes) VALUES (${issue(2)}, ${name}, ${bytes})`;

  const stored = await store.prisma.blob.findFirstOrThrow({ where: { item: issue(1) } });
  expect(stored.bytes.length).toBeLessThan(bytes.length / 10);
  for (const item of [issue(1), issue(2)])
    expect(Buffer.from(await store.getBlob(item, name))).toEqual(bytes);
});

it("numbers a transcript's lines under concurrent appends, and expires only those of ended runs", async () => {
  const { store } = await openStore();
  await writeSample(store);
  const entry = { at: "2026-03-01T00:00:00Z", kind: "output", text: HOSTILE };
  await Promise.all(
    ["run-1", "run-4", "run-4", "run-4"].map((run) =>
      store.appendTranscript(issue(run.at(-1)), run, [entry, entry]),
    ),
  );

  await store.expireTranscripts("2020-01-01T00:00:00Z");
  expect(await store.transcript("run-1", 0)).toHaveLength(2);
  await store.expireTranscripts("2030-01-01T00:00:00Z");
  expect(await store.transcript("run-1", 0)).toEqual([]);
  expect(await store.transcript("run-4", 4)).toEqual([5, 6].map((line) => ({ ...entry, line })));
});
