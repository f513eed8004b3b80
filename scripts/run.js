// The scripts in this folder run on a fresh clone, so they import no package until `install` has run.
import { spawn } from "node:child_process";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

const noTelemetry = {
  CHECKPOINT_DISABLE: "1",
  DO_NOT_TRACK: "1",
  NEXT_TELEMETRY_DISABLED: "1",
  TEMPORAL_VERSION_CHECK_DISABLED: "1",
  TURBO_NO_UPDATE_NOTIFIER: "1",
  TURBO_TELEMETRY_DISABLED: "1",
  npm_config_update_notifier: "false",
};

/**
 * Runs a program from the root and resolves to whether it succeeded. A signal that ends this script ends it too.
 * @param {string} command
 * @param {string[]} args
 * @param {{ env?: Record<string, string>, toStderr?: boolean }} [options]
 * @returns {Promise<boolean>}
 */
export function run(command, args, { env, toStderr = false } = {}) {
  const PATH = [join(root, "node_modules/.bin"), process.env.PATH].join(delimiter);
  const child = spawn(command, args, {
    cwd: root,
    env: { ...process.env, ...noTelemetry, PATH, ...env },
    stdio: ["ignore", toStderr ? process.stderr : "inherit", "inherit"],
  });
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
  let received;
  const forward = (signal) => child.kill((received = signal));
  for (const signal of signals) process.on(signal, forward);
  return new Promise((resolve) => {
    child.on("error", (error) => console.error(`Cannot run ${command}: ${error.message}`));
    child.on("close", (code) => {
      for (const signal of signals) process.off(signal, forward);
      if (received) process.kill(process.pid, received);
      else resolve(code === 0);
    });
  });
}
