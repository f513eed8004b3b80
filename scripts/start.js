import { build, install } from "./prepare.js";

if (!(await install()) || !(await build())) process.exit(1);

// npm runs scripts from the root, but a relative --repo or --data means where the user stands.
if (process.env.npm_lifecycle_event === "start" && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
process.argv.splice(2, 0, "demo");
await import("../bin/checkweigh.js");
