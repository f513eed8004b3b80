import { run } from "./run.js";

const checks = {
  format: ["prettier", "--check", "--log-level=warn", "."],
  lint: ["eslint", "."],
  types: ["tsc", "-p", "."],
  "web types": ["tsc", "-p", "apps/web"],
};

/**
 * Runs every check, two at a time, and resolves to the names of those that failed. They run at the lowest
 * priority, so beside the tests they take only the time that those spend waiting.
 * @returns {Promise<string[]>}
 */
export async function runChecks() {
  const waiting = Object.entries(checks);
  const failed = [];
  async function work() {
    while (waiting.length > 0) {
      const [name, command] = waiting.shift();
      const passed = await run("nice", ["-n", "19", ...command]);
      console.log(`Check of ${name}: ${passed ? "ok" : "FAILED"}`);
      if (!passed) failed.push(name);
    }
  }
  await Promise.all([work(), work()]);
  return failed;
}
