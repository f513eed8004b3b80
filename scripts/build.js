import { build, install } from "./prepare.js";

if (!(await install()) || !(await build(process.argv.slice(2)))) process.exitCode = 1;
