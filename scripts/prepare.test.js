import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { isInstalled } from "./prepare.js";

it("installs again only when node_modules differs from the lockfile", () => {
  const dir = mkdtempSync(join(tmpdir(), "prepare-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const write = (path, packages) => writeFileSync(join(dir, path), JSON.stringify({ packages }));
  const installed = { "node_modules/a": { version: "1.0.0" } };

  write("package-lock.json", {
    "": {},
    ...installed,
    "node_modules/a-darwin": { version: "1.0.0", optional: true },
  });
  expect(isInstalled(dir)).toBe(false);

  mkdirSync(join(dir, "node_modules/a"), { recursive: true });
  write("node_modules/.package-lock.json", installed);
  expect(isInstalled(dir)).toBe(true);

  write("package-lock.json", { "node_modules/a": { version: "1.0.1" } });
  expect(isInstalled(dir)).toBe(false);
  write("package-lock.json", { ...installed, "node_modules/b": { version: "1.0.0" } });
  expect(isInstalled(dir)).toBe(false);
});
