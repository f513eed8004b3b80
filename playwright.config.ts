import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";
import { LONG_TESTS } from "./scripts/test-sets.js";

// With none on PATH, Playwright uses its own download.
const chromium = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find((path) => existsSync(path));

const IDLE = ["selftest.spec.ts", "sleep.spec.ts", "soak.spec.ts"];
const skipped = process.env.CHECKWEIGH_SKIP_LONG_TESTS ? LONG_TESTS : [];

export default defineConfig({
  projects: [
    // These spend most of their time waiting out a sleep, an outage or a lag, so they begin first, beside the others.
    { name: "idle", testDir: "test/e2e", testMatch: IDLE, workers: 1 },
    { name: "release", testDir: "test/release" },
    { name: "e2e", testDir: "test/e2e", testIgnore: [...IDLE, ...skipped] },
  ],
  testMatch: "*.spec.ts",
  testIgnore: skipped,
  // Each file has a stack of its own, and spends much of its time waiting on timers.
  workers: 3,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // No test asserts on speed: these only end one that hangs.
  timeout: 300_000,
  expect: { timeout: 90_000 },
  use: {
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: chromium,
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-gpu",
        "--disable-quic",
      ],
    },
  },
});
