import { build, install } from "./prepare.js";

if (!(await install())) process.exit(1);
// It imports a package, so it cannot be loaded before they are installed.
const { missingPrograms } = await import("./missing-programs.js");
const missing = await missingPrograms(process.argv);
for (const { message } of missing) console.error(message);
if (missing.some(({ isFatal }) => isFatal)) process.exit(2);
if (!(await build())) process.exit(1);

// npm runs scripts from the root, but a relative --repo or --data means where the user stands.
if (process.env.npm_lifecycle_event === "start" && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
process.argv.splice(2, 0, "demo");
await import("../bin/checkweigh.js");
