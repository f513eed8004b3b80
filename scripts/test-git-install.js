// Runs the test of the installed package on an install of the last commit from git. It builds anew, so CI leaves it out.
import { install } from "./prepare.js";
import { run } from "./run.js";

const env = { INSTALL_FROM: "git" };
if (!(await install()) || !(await run("playwright", ["test", "test/e2e/package.spec.ts"], { env })))
  process.exitCode = 1;
