#!/usr/bin/env node
import { existsSync } from "node:fs";

// A checkout's own build, or else the npm package's copy of one.
const main = ["../apps/cli/dist/main.js", "../dist/apps/cli/dist/main.js"]
  .map((path) => new URL(path, import.meta.url))
  .find(existsSync);
if (main) {
  await import(main.href);
} else {
  console.error(
    "Checkweigh is not built. In a checkout, run `npm run build`. If it was installed from git, install it again with scripts allowed.",
  );
  process.exitCode = 2;
}
