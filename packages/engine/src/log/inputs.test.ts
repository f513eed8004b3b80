import { createHash } from "node:crypto";
import { expect, it } from "vitest";
import { Refused } from "../ports/failures";
import { INPUT_FORMAT, loadInput, saveInput } from "./inputs";

// Inputs of format 1 are read from a release's own data, in test/release.
const input = {
  snapshot: { repository: { name: "acme/shop" } },
  capacity: { agent: null },
  now: "2026-01-01T00:00:00.000Z",
};

function inMemory() {
  const blobs = new Map();
  const store = {
    async putBlob(_item, bytes) {
      const name = createHash("sha256").update(bytes).digest("hex");
      blobs.set(name, bytes);
      return name;
    },
    getBlob: async (_item, name) => blobs.get(name),
  };
  return {
    save: (one) => saveInput({ store }, "item", one),
    saveRaw: (one) => store.putBlob("item", new TextEncoder().encode(JSON.stringify(one))),
    load: (blob) => loadInput({ store }, "item", { id: "s1", input: { blob } }),
    raw: (blob) => JSON.parse(new TextDecoder().decode(blobs.get(blob))),
    size: () => [...blobs.values()].reduce((sum, bytes) => sum + bytes.length, 0),
  };
}

const comments = (count, word = "Comment") =>
  Array.from({ length: count }, (_, id) => ({ id, body: `${word} ${id}\u0000\ud800 `.repeat(40) }));
const withComments = (onIssue, onPull = []) => ({
  ...input,
  snapshot: {
    ...input.snapshot,
    issue: { comments: onIssue },
    pull: { comments: onPull, threads: [{ comments: onPull }] },
  },
});

it("stores an input with its format, and reads it back as it was", async () => {
  const { save, load, raw } = inMemory();
  const blob = await save(input);

  expect(raw(blob).format).toBe(INPUT_FORMAT);
  expect(await load(blob)).toEqual(input);
});

it.each([0, 25, 26, 50, 501])("reads back %i comments in their order, wherever they are", async (count) => {
  const { save, load } = inMemory();
  const long = withComments(comments(count), comments(count, "Remark"));

  expect(await load(await save(long))).toEqual(long);
});

it("stores a long conversation once, though each step sees one more comment", async () => {
  const { save, size } = inMemory();
  await save(withComments(comments(500)));
  const once = size();
  for (let step = 1; step <= 8; step++) await save(withComments(comments(500 + step)));

  expect(size()).toBeLessThan(once * 1.2);
});

it.each([1, 2])("gives an input of format %i GitHub's capabilities", async (format) => {
  const { saveRaw, load } = inMemory();
  const { snapshot } = await load(await saveRaw({ ...input, format }));

  expect(snapshot.repository).toMatchObject({
    name: "acme/shop",
    capabilities: { editHistory: true, queue: true, ciPaths: [".github/workflows", ".github/actions"] },
  });
});

it("refuses an input that a newer release stored", async () => {
  const { saveRaw, load } = inMemory();
  const blob = await saveRaw({ ...input, format: INPUT_FORMAT + 1 });

  await expect(load(blob)).rejects.toThrow(Refused);
  await expect(load(blob)).rejects.toThrow(/Step s1 was planned by a newer Checkweigh.*Upgrade/);
});
