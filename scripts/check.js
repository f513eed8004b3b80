import { runChecks } from "./checks.js";
import { build, install } from "./prepare.js";

// The store's build generates the Prisma client, whose types the checks read.
const ready = (await install()) && (await build(["--filter=@checkweigh/store"]));
if (!ready || (await runChecks()).length > 0) process.exitCode = 1;
