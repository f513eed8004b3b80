import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterEach, beforeEach, expect, it } from "vitest";
import { checkBackup, readBackup, writeBackup } from "./file";

const header = { secret: "s".repeat(32), migrations: ["1_initial"] };
const rows = ["line\nbreak", "para\u2028graph", "é"].map((text) => ({
  table: "events",
  json: JSON.stringify({ text }),
}));
let dir, path;

beforeEach(async () => {
  dir = mkdtempSync(join(tmpdir(), "checkweigh-backup-"));
  path = join(dir, "backup");
  await writeBackup(path, header, Readable.from(rows));
});
afterEach(() => rmSync(dir, { recursive: true }));

it("reads back what it wrote", async () => {
  expect(await checkBackup(path)).toMatchObject(header);
  expect(await Readable.from(readBackup(path)).toArray()).toEqual(rows);
});

it("refuses a file cut at any byte, one that lacks a line, and one of another kind", async () => {
  const whole = readFileSync(path);
  const lines = gunzipSync(whole).toString().trim().split("\n");
  const cut = [...whole.keys()].map((length) => whole.subarray(0, length));
  const lacking = lines.map((_, index) => gzipSync(lines.toSpliced(index, 1).join("\n")));
  for (const bytes of [...cut, ...lacking, "select 1;"]) {
    writeFileSync(path, bytes);
    await expect(checkBackup(path)).rejects.toThrow("is not a whole Checkweigh backup");
  }
});

it("keeps the last backup when the next one fails", async () => {
  async function* failing() {
    yield rows[0];
    throw new Error("The connection was lost.");
  }
  await expect(writeBackup(path, header, failing())).rejects.toThrow("The connection was lost.");
  expect(readdirSync(dir)).toEqual(["backup"]);
  expect(await checkBackup(path)).toMatchObject(header);
});

it("names a path that cannot be read or written", async () => {
  const lost = join(dir, "no", "such");
  await expect(checkBackup(lost)).rejects.toThrow(`Cannot read ${lost} (ENOENT)`);
  await expect(writeBackup(lost, header, Readable.from(rows))).rejects.toThrow(
    `Cannot write ${lost} (ENOENT)`,
  );
});
