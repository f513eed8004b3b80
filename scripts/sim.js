import { install } from "./prepare.js";

// In this process, so that the simulation's exit code is this script's.
if (await install()) await (await import("tsx/esm/api")).tsImport("../test/faults/main.ts", import.meta.url);
else process.exitCode = 1;
