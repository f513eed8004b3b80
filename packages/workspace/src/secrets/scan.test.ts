import { expect, it } from "vitest";
import { scanForSecrets } from "./scan";

const token = ["ghp", "wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx".split("").reverse().join("")].join("_");
const file = (path, lines) => ({ path, lines, numbers: lines.map((_, index) => index + 1) });
const urls = Array.from(
  { length: 12_000 },
  (_, n) => `https://user${n}:s3cr3tPw${n}@host${n}.shop.test/path`,
);

it("keeps twenty findings of a file full of passwords, and still scans the next file", async () => {
  const { secrets, unscanned } = await scanForSecrets([file("urls.txt", urls), file("a.js", ["", token])]);
  expect(unscanned).toBeUndefined();
  expect(secrets.map(({ line }) => line)).toEqual([...urls.slice(0, 20).map((_, n) => n + 1), 2]);
});

it("finds a secret once wherever the pieces of a long line meet", async () => {
  const starts = [23_790, 23_980, 23_999, 24_000, 37_990, 48_000];
  const files = starts.map((start) =>
    file(`${start}.js`, ["", `${" ".repeat(start - 1)}${token}${" ".repeat(20_000)}`]),
  );
  expect((await scanForSecrets(files)).secrets).toEqual(
    files.map(({ path }) => ({ path, line: 2, rule: "github" })),
  );
});

it("bounds the findings of many files", async () => {
  const { secrets } = await scanForSecrets(Array.from({ length: 300 }, (_, n) => file(`${n}.js`, [token])));
  expect(secrets).toHaveLength(200);
});

it("names the files that it had no time for, and scans the next change", async () => {
  const scan = await scanForSecrets([file("huge.txt", ["a b ".repeat(5_000_000)]), file("b.js", [token])], 1);
  expect(scan).toEqual({ secrets: [], unscanned: ["huge.txt", "b.js"] });
  expect((await scanForSecrets([file("b.js", [token])])).secrets).toHaveLength(1);
});
