import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync } from "node:fs";
import { text } from "node:stream/consumers";
import { cacheDir } from "../../packages/supervisor/src/programs/install";
import { temporaryFolder } from "./project/checkout";
import { ownBin, withoutSettings } from "./stack";

/** Runs `checkweigh selftest`, with a folder of its own for temporary files. */
export function spawnSelftest(args: string[], settings: Record<string, string>) {
  const temp = temporaryFolder();
  // Under root, Postgres runs as another user.
  chmodSync(temp, 0o755);
  const env = { ...withoutSettings(process.env), CHECKWEIGH_CACHE: cacheDir(), TMPDIR: temp, ...settings };
  const child = spawn(process.execPath, [ownBin, "selftest", ...args], {
    env,
    stdio: ["ignore", "pipe", "pipe"],
  });
  let stderr = "";
  child.stderr.on("data", (chunk) => (stderr += chunk));

  return {
    ended: Promise.all([text(child.stdout), once(child, "close")]).then(([stdout, [code]]) => {
      const leftInTemp = readdirSync(temp).filter((name) => name.startsWith("checkweigh-selftest"));
      return { code, stdout, stderr, leftInTemp };
    }),
    /** Resolves once the command has taken note. */
    async interrupt() {
      child.kill("SIGINT");
      while (!stderr.includes("Stopping.")) await once(child.stderr, "data");
    },
  };
}
