import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { openLog } from "./log-file";

it("keeps the newest lines in two files, across restarts", () => {
  const dir = mkdtempSync(join(tmpdir(), "log-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  for (let line = 0; line < 10; line++) openLog(join(dir, "a.log"), 8)(`${line}\n`);
  const files = readdirSync(dir).map((name) => [name, readFileSync(join(dir, name), "utf8")]);
  expect(Object.fromEntries(files)).toEqual({ "a.log": "8\n9\n", "a.log.1": "4\n5\n6\n7\n" });
});
