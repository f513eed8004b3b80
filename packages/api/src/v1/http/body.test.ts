import fc from "fast-check";
import { expect, it } from "vitest";
import { readLines } from "./body";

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
    fc.constantFrom("utf8", "utf16le"),
    fc.integer({ min: 1, max: 9 }),
    async (lines, end, encoding, size) => {
      const bytes = Buffer.from(`\uFEFF${lines.map((one) => one + end).join("")}`, encoding);
      expect(await linesOf(bytes, size)).toEqual(lines);
    },
  );
  await fc.assert(property, { seed: 1 });
});

it("refuses a line past the limit, by its number", async () => {
  await expect(linesOf(Buffer.from(`ok\n${"x".repeat(20)}`), 4, 10)).rejects.toThrow(/Line 2 is over/);
});
