import fc from "fast-check";
import { expect, it, vi } from "vitest";
import { readLines, readText } from "./body";

const ENCODINGS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-16LE": (text) => Buffer.from(text, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(text, "utf16le").swap16(),
};

const post = (body) => new Request("http://127.0.0.1/", { method: "POST", body, duplex: "half" });

async function linesOf(bytes, size, maxLength) {
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
    bytes.subarray(index * size, (index + 1) * size),
  );
  const lines = [];
  for await (const line of readLines({ body: ReadableStream.from(chunks) }, maxLength)) lines.push(line);
  return lines;
}

it("reads the same lines whatever their ends, their encoding and the size of the chunks", async () => {
  const line = fc.string({ unit: fc.constantFrom("a", "é", "😀", "\u2028", " "), maxLength: 5 });
  const ends = fc.constantFrom("\n", "\r\n", "\r");
  const property = fc.asyncProperty(
    fc.array(line),
    ends,
    fc.constantFrom(...Object.values(ENCODINGS)),
    fc.integer({ min: 1, max: 9 }),
    async (lines, end, encode, size) => {
      const bytes = encode(`\uFEFF${lines.map((one) => one + end).join("")}`);
      expect(await linesOf(bytes, size)).toEqual(lines);
    },
  );
  await fc.assert(property, { seed: 1 });
});

it("refuses a line past the limit, by its number", async () => {
  await expect(linesOf(Buffer.from(`ok\n${"x".repeat(20)}`), 4, 10)).rejects.toThrow(/Line 2 is over/);
});

it.each(Object.entries(ENCODINGS))("reads a whole body in %s with its byte-order mark", async (_, encode) => {
  expect(await readText(post(encode('\uFEFF{"text":"café"}')))).toBe('{"text":"café"}');
});

it("reads a body with no byte-order mark as UTF-8, however short", async () => {
  expect(await linesOf(Buffer.from("é"), 1)).toEqual(["é"]);
  expect(await linesOf(Buffer.alloc(0), 1)).toEqual([]);
});

it.each([
  ["whole", readText],
  ["by line", (request) => readLines(request).next()],
])("says that an upload broke off, when it is read %s", async (_, read) => {
  const body = new ReadableStream({ pull: (controller) => controller.error(new Error("reset")) });
  await expect(read(post(body))).rejects.toMatchObject({
    code: "badRequest",
    message: expect.stringContaining("broke off"),
  });
});

it("does not cancel an upload that it stops reading, so that the sender gets the reply", async () => {
  const cancel = vi.fn();
  const body = new ReadableStream({ pull: (controller) => controller.enqueue(Buffer.from("xxxx")), cancel });
  await expect(readLines(post(body), 10).next()).rejects.toThrow(/Line 1 is over/);
  expect(cancel).not.toHaveBeenCalled();
});
