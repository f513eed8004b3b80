import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages,scripts,scenarios,sim}/**/*.test.{ts,js}"],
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
  },
});
