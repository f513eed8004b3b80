// Builds, and gathers the npm package in dist/. npm runs it to pack a checkout or to install one from git.
import { realpathSync } from "node:fs";
import { assemble } from "./assemble.js";
import { build, install } from "./prepare.js";
import { root } from "./run.js";

// npm also runs `prepare` for `npm ci` and `npx` in the checkout itself, which need no package.
const isOwnProject = realpathSync(process.env.npm_config_local_prefix ?? root) === realpathSync(root);
if (process.argv.includes("--if-dependency") && isOwnProject) process.exit(0);

if ((await install()) && (await build())) assemble();
else process.exitCode = 1;
