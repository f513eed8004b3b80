import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { readSavedLogin, saveLogin } from "./saved-login";

it("gives the newest login whose process still runs, from a private file", () => {
  const home = mkdtempSync(join(tmpdir(), "login-"));
  vi.stubEnv("XDG_CONFIG_HOME", home);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true });
  });
  const folder = join(home, "checkweigh/logins");
  expect(readSavedLogin()).toBeUndefined();

  const login = { url: "http://127.0.0.1:1", token: "mine", dataDir: home };
  const forget = saveLogin(login);
  expect(statSync(join(folder, readdirSync(folder)[0])).mode & 0o777).toBe(0o600);
  writeFileSync(
    join(folder, `9999999999999-${spawnSync("true").pid}.json`),
    '{"token":"of a killed process"}',
  );
  writeFileSync(join(folder, `1000000000000-${process.ppid}.json`), '{"token":"older"}');
  expect(readSavedLogin()).toEqual(login);

  forget();
  expect(readSavedLogin().token).toBe("older");
});
