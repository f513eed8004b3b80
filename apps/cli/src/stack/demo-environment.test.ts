import { expect, it } from "vitest";
import { demoEnvironment } from "./demo-environment";

it("keeps the user's real services out of the demo, and passes the rest on", () => {
  const real = {
    DATABASE_URL: "real",
    TEMPORAL_ADDRESS: "real",
    GITHUB_TOKEN: "real",
    GITEA_URL: "real",
    GITEA_TOKEN: "real",
    CHECKWEIGH_REPOS: "real",
    CHECKWEIGH_SLACK_URL: "real",
    CHECKWEIGH_NOTIFY_URL: "real",
    CHECKWEIGH_NOTIFY_SECRET: "real",
  };
  const env = demoEnvironment(
    { ...real, ANTHROPIC_API_KEY: "key", CHECKWEIGH_LAG_SECONDS: "1" },
    { sandbox: true },
  );
  expect(Object.values(env)).not.toContain("real");
  expect(env).toMatchObject({
    ANTHROPIC_API_KEY: "key",
    CHECKWEIGH_LAG_SECONDS: "1",
    CHECKWEIGH_PACING: "false",
  });
});

it("notifies the user's receivers when told to", () => {
  const receivers = { CHECKWEIGH_SLACK_URL: "a", CHECKWEIGH_NOTIFY_URL: "b", CHECKWEIGH_NOTIFY_SECRET: "c" };
  expect(demoEnvironment(receivers, { sandbox: true, notify: true })).toMatchObject(receivers);
});

it.each([
  [{}, "scripted", true],
  [{ runner: "claude" }, "claude", false],
  [{ runnerCommand: "my-agent" }, "command", false],
])("with %j runs %s, and says whether that is scripted", (options, runner, scripted) => {
  const env = demoEnvironment({}, { sandbox: true, ...options });
  expect(env.CHECKWEIGH_RUNNER).toBe(runner);
  expect(env.CHECKWEIGH_BANNER).toContain("GitHub is simulated");
  expect(env.CHECKWEIGH_BANNER.includes("scripted")).toBe(scripted);
});
