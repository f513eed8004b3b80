import { expect, it } from "vitest";
import { UsageError } from "../usage-error";
import { checkSettings, withOptions } from "./environment";

const settingsOf = (env, options = {}) =>
  checkSettings(withOptions({ GITHUB_TOKEN: "t", ...env }, { sandbox: true, ...options }));

it("lets a flag win over its variable, and leaves the rest", () => {
  const env = { CHECKWEIGH_AGENTS: "5", CHECKWEIGH_RUNNER: "pi", DATABASE_URL: "" };
  expect(settingsOf(env, { agents: 2, sandbox: false })).toMatchObject({
    CHECKWEIGH_AGENTS: 2,
    CHECKWEIGH_RUNNER: "pi",
    CHECKWEIGH_SANDBOX: false,
  });
});

it("makes --runner-command the default runner, beside those already defined", () => {
  const defined = {
    fast: { kind: "claude" },
    command: { kind: "command", command: "old", passEnv: ["KEY"] },
  };
  const settings = settingsOf({ CHECKWEIGH_RUNNERS: JSON.stringify(defined) }, { runnerCommand: `a "b" $c` });
  expect(settings.CHECKWEIGH_RUNNER).toBe("command");
  expect(settings.runners).toMatchObject({
    fast: defined.fast,
    command: { command: `a "b" $c`, passEnv: ["KEY"] },
  });
});

it("refuses bad settings as bad usage", () => {
  expect(() => settingsOf({}, { runner: "nope" })).toThrow(UsageError);
  expect(() => settingsOf({ CHECKWEIGH_RUNNERS: "{" }, { runnerCommand: "x" })).toThrow("not valid JSON");
  expect(() => settingsOf({ GITHUB_TOKEN: "", GITHUB_APP_ID: "1" })).toThrow("Set GITHUB_TOKEN");
});

it("takes --agents 0 as a number, not as no option", () => {
  expect(settingsOf({ CHECKWEIGH_AGENTS: "5" }, { agents: 0, sandbox: true }).CHECKWEIGH_AGENTS).toBe(0);
});
