import { join } from "node:path";
import type { Json } from "../../e2e/stack";

const LEAST = {
  DATABASE_URL: "postgresql://localhost/checkweigh",
  TEMPORAL_ADDRESS: "localhost:7233",
  CHECKWEIGH_DATA: "data",
  CHECKWEIGH_URL: "http://localhost:4680",
  CHECKWEIGH_SECRET: "s".repeat(32),
};

/** Between them, these set every variable, and each number to both ends of its range. */
const ENVIRONMENTS = {
  defaults: LEAST,
  low: {
    ...LEAST,
    CHECKWEIGH_AGENTS: "0",
    CHECKWEIGH_MAX_WAITING: "1",
    CHECKWEIGH_WRITE_LIMITS: "1/1",
    CHECKWEIGH_DIGEST_MINUTES: "0.01",
    CHECKWEIGH_POLL_SECONDS: "0.2",
    CHECKWEIGH_LAG_SECONDS: "0",
    CHECKWEIGH_HEALTH_PORT: "1",
    CHECKWEIGH_DISK_GB: "0.01",
    CHECKWEIGH_TRANSCRIPT_DAYS: "0.01",
    CHECKWEIGH_SANDBOX: "false",
    CHECKWEIGH_PACING: "off",
    TEMPORAL_TLS: "0",
    GITHUB_TOKEN: "a token",
  },
  high: {
    ...LEAST,
    TEMPORAL_NAMESPACE: "work",
    TEMPORAL_UI_URL: "http://localhost:8233",
    TEMPORAL_TLS: "true",
    TEMPORAL_API_KEY: "a key",
    TEMPORAL_TLS_CA: "ca.pem",
    TEMPORAL_TLS_CERT: "cert.pem",
    TEMPORAL_TLS_KEY: "key.pem",
    CHECKWEIGH_REPOS: "acme/shop, acme/depot acme/yard.js",
    CHECKWEIGH_AGENTS: "900",
    CHECKWEIGH_MAX_WAITING: "1000000",
    CHECKWEIGH_WRITE_LIMITS: "1000/60,100000/3600",
    CHECKWEIGH_SLACK_URL: "https://slack.example/hook",
    CHECKWEIGH_NOTIFY_URL: "http://localhost:9000/notify",
    CHECKWEIGH_NOTIFY_SECRET: "a secret",
    CHECKWEIGH_DIGEST_MINUTES: "10080",
    CHECKWEIGH_RUNNERS: JSON.stringify({
      mine: { kind: "command", command: "agent", concurrency: 1, env: { A: "1" }, passEnv: ["B"] },
      opus: { kind: "claude", path: "claude", model: "opus", args: ["-x"], price: { input: 0, output: 15 } },
    }),
    CHECKWEIGH_RUNNER: "mine",
    CHECKWEIGH_SIGNING_KEY: "signing-key",
    CHECKWEIGH_COMMIT_NAME: "Agents",
    CHECKWEIGH_COMMIT_EMAIL: "agents@example.com",
    CHECKWEIGH_POLL_SECONDS: "86400",
    CHECKWEIGH_LAG_SECONDS: "86400",
    CHECKWEIGH_HEALTH_PORT: "65535",
    CHECKWEIGH_DISK_GB: "100000",
    CHECKWEIGH_TRANSCRIPT_DAYS: "36500",
    CHECKWEIGH_BANNER: "Staging",
    GITHUB_API_URL: "https://github.example/api/v3",
    GITHUB_APP_ID: "1",
    GITHUB_APP_PRIVATE_KEY: "one line\\nanother",
    GITHUB_WEBHOOK_SECRET: "a secret",
    GITHUB_CLIENT_ID: "an id",
    GITHUB_CLIENT_SECRET: "a secret",
  },
};

/** What a checkout's server makes of each environment: its settings, or why it refuses them. */
export async function readServerSettings(checkout: string): Promise<Json> {
  const { readSettings } = await import(join(checkout, "packages/engine/src/index.ts"));
  const read = (env: object) => {
    try {
      return readSettings(env);
    } catch (error) {
      return String(error);
    }
  };
  return Object.fromEntries(Object.entries(ENVIRONMENTS).map(([name, env]) => [name, read(env)]));
}
