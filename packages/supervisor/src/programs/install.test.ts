import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { condaFolders, condaInstallers, findOrInstall } from "./install";

let dir;
beforeEach(() => {
  dir = mkdtempSync(join(tmpdir(), "install-"));
  vi.stubEnv("CHECKWEIGH_CACHE", join(dir, "cache"));
  vi.stubEnv("PATH", dir);
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(dir, { recursive: true });
});

const tool = (name, script) => writeFileSync(join(dir, name), `#!/bin/sh\n${script}`, { mode: 0o755 });
const workingTool = (name) => tool(name, `echo call >> ${dir}/calls; /bin/mkdir -p "$5/bin"`);
const findWidget = () =>
  findOrInstall(
    {
      title: "Widget",
      find: async () => condaFolders("widget")[0],
      installers: condaInstallers("widget"),
      advice: "Run `get widget`.",
    },
    {},
  );

it("installs once for concurrent callers", async () => {
  workingTool("micromamba");
  const found = await Promise.all([findWidget(), findWidget(), findWidget()]);
  expect(new Set(found)).toEqual(new Set([join(dir, "cache/widget/bin")]));
  expect(readFileSync(join(dir, "calls"), "utf8")).toBe("call\n");
});

it("replaces an interrupted install, with the next tool if one fails", async () => {
  mkdirSync(join(dir, "cache/widget/half"), { recursive: true });
  tool("micromamba", "exit 1");
  workingTool("conda");
  expect(existsSync(await findWidget())).toBe(true);
  expect(existsSync(join(dir, "cache/widget/half"))).toBe(false);
});

it("says in one line what to do when it cannot install", async () => {
  await expect(findWidget()).rejects.toThrow("Widget is not installed. Run `get widget`.");
  tool("mamba", "echo solving >&2; echo no network >&2; exit 1");
  await expect(findWidget()).rejects.toThrow(
    "Widget could not be installed (mamba: no network). Run `get widget`.",
  );
});
