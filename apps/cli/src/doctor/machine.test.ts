import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it, vi } from "vitest";
import { checkSettings } from "../stack/environment";
import { checkAgents, checkDataFolder, checkGit, checkNode } from "./machine";

const dir = mkdtempSync(join(tmpdir(), "checkweigh-doctor-"));
for (const name of ["PATH", "HOME", "CLAUDE_CONFIG_DIR"]) vi.stubEnv(name, dir);
for (const name of ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"])
  vi.stubEnv(name, "");
afterAll(() => {
  vi.unstubAllEnvs();
  rmSync(dir, { recursive: true });
});
const install = (name, script) => writeFileSync(join(dir, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });

it("compares versions as numbers", () => {
  expect(["20.9.0", "20.19.0", "100.0.0"].map((version) => checkNode(version).status)).toEqual([
    "broken",
    "ok",
    "ok",
  ]);
  expect(checkGit()).toEqual({ status: "broken", detail: "git is not on PATH. Install it." });
  install("git", "echo git version 2.9.5");
  expect(checkGit().detail).toBe("2.9.5 is too old. Install git 2.38 or later.");
});

it("looks an agent CLI up without running it", () => {
  const settings = checkSettings({ GITHUB_TOKEN: "unused" });
  expect(checkAgents(settings, false).status).toBe("broken");
  install("claude", `: > ${dir}/ran`);
  expect(checkAgents(settings, false)).toEqual({
    status: "broken",
    detail: expect.stringContaining("claude setup-token"),
  });
  vi.stubEnv("ANTHROPIC_API_KEY", "dummy");
  expect(checkAgents(settings, false)).toEqual({
    status: "ok",
    detail: `Ready: claude (${dir}/claude, with ANTHROPIC_API_KEY).`,
  });
  expect(existsSync(join(dir, "ran"))).toBe(false);
});

it("does not make a data folder that is missing", () => {
  expect(checkDataFolder(join(dir, "a", "b")).status).toBe("ok");
  expect(existsSync(join(dir, "a"))).toBe(false);
});
