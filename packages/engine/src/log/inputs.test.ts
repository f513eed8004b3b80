import { expect, it } from "vitest";
import { Refused } from "../ports/failures";
import { decodeInput, encodeInput, INPUT_FORMAT } from "./inputs";

// Inputs of format 1 are read from a release's own data, in test/release.
const input = {
  snapshot: { repository: { name: "acme/shop" } },
  capacity: { agent: null },
  now: "2026-01-01T00:00:00.000Z",
};

it("stores an input with its format, and reads it back as it was", () => {
  const bytes = encodeInput(input);

  expect(JSON.parse(new TextDecoder().decode(bytes)).format).toBe(INPUT_FORMAT);
  expect(decodeInput(bytes, "s1")).toEqual(input);
});

it.each([1, 2])("gives an input of format %i GitHub's capabilities", (format) => {
  const { snapshot } = decodeInput(new TextEncoder().encode(JSON.stringify({ ...input, format })), "s1");

  expect(snapshot.repository).toMatchObject({
    name: "acme/shop",
    capabilities: { editHistory: true, queue: true, ciPaths: [".github/workflows", ".github/actions"] },
  });
});

it("refuses an input that a newer release stored", () => {
  const bytes = new TextEncoder().encode(JSON.stringify({ ...input, format: INPUT_FORMAT + 1 }));

  expect(() => decodeInput(bytes, "s1")).toThrow(Refused);
  expect(() => decodeInput(bytes, "s1")).toThrow(/Step s1 was planned by a newer Checkweigh.*Upgrade/);
});
