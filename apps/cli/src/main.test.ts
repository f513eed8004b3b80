import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, it } from "vitest";

const checkweigh = (args) =>
  spawnSync(process.execPath, ["--import", "tsx", join(import.meta.dirname, "main.ts"), ...args], {
    env: { PATH: process.env.PATH },
    encoding: "utf8",
  });

it.each([
  [["nonsense"], "unknown command"],
  [["demo", "--json", "--port", "http"], "whole number from 0 to 65535"],
  [["start", "--json", "--repo", "owner/name"], "Set GITHUB_TOKEN"],
])("exits 2 for %j, and says why on standard error", (args, message) => {
  expect(checkweigh(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

it("exits 0 for --help, which has every command in a group by task", () => {
  const { status, stdout } = checkweigh(["--help"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Get started:\n {2}demo[^]*login-link[^]*Decide:\n {2}approve[^]*Read files:/);
  // Commander's heading for the commands that have no group.
  expect(stdout).not.toContain("Commands:");
});
