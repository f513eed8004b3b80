import type { WorkerEnv } from "../launch/environment";

/** Why a sealed program could not work on this machine, if it could not. */
export function sealingObstacle(hasSandbox: boolean, env: WorkerEnv): string | null {
  if (process.platform !== "linux") return "Sealing needs Linux.";
  if (!hasSandbox) return "Sealing needs the sandbox, which is switched off.";
  return env.HTTPS_PROXY || env.https_proxy
    ? "This server uses a proxy, and a sealed program's downloads would not go through it."
    : null;
}
