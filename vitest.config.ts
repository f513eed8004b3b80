import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    exclude: [
      "**/node_modules/**",
      "**/.next/**",
      "**/dist/**",
      "**/fixtures/**",
      "packages/demo/project/**",
    ],
    // No test asserts on speed: these only end one that hangs.
    testTimeout: 120_000,
    hookTimeout: 300_000,
    maxWorkers: 2,
    projects: [
      { extends: true, test: { name: "parts", include: ["{apps,packages,scripts,sim}/**/*.test.{ts,js}"] } },
      // They mock no module, so files can share a process, with its Postgres and its compiled code.
      { extends: true, test: { name: "scenarios", include: ["scenarios/**/*.test.ts"], isolate: false } },
    ],
  },
});
