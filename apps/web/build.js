import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const here = import.meta.dirname;
const next = createRequire(import.meta.url).resolve("next/dist/bin/next");

execFileSync(process.execPath, [next, "build"], {
  cwd: here,
  stdio: "inherit",
  env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1" },
});

// Next leaves static files out of the standalone server, expecting a CDN.
cpSync(join(here, ".next/static"), join(here, ".next/standalone/apps/web/.next/static"), { recursive: true });
