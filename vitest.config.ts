import { defineConfig } from "vitest/config";
import { LONG_TESTS } from "./scripts/test-sets.js";

/** Their tests change the environment, the process's streams or its children, so each file gets a new process. */
const isolated = ["{apps/cli,packages/{playbook,runners,supervisor}}/**/*.test.{ts,js}"];

export default defineConfig({
  test: {
    exclude: [
      "**/node_modules/**",
      "**/.next/**",
      "**/dist/**",
      "**/fixtures/**",
      "packages/demo/project/**",
      ...(process.env.CHECKWEIGH_SKIP_LONG_TESTS ? LONG_TESTS : []),
    ],
    // No test asserts on speed: these only end one that hangs.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    // One more than the cores that CI has, as a test often waits.
    maxWorkers: 3,
    projects: [
      { extends: true, test: { name: "isolated", include: isolated } },
      // No test mocks a module, so files can share a process, with its Postgres and its compiled code.
      {
        extends: true,
        test: {
          name: "shared",
          include: ["{apps,packages,scripts,test}/**/*.test.{ts,js}"],
          exclude: isolated,
          isolate: false,
          setupFiles: ["scripts/restore-after-file.js"],
        },
      },
    ],
  },
});
