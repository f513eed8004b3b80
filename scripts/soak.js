import { build, install } from "./prepare.js";

// In this process, so that the soak's exit code is this script's.
if ((await install()) && (await build()))
  await (await import("tsx/esm/api")).tsImport("../test/soak/main.ts", import.meta.url);
else process.exitCode = 1;
