import { spawn } from "node:child_process";
import type { Socket } from "node:net";

const endProcess = `
kill -s "$2" "$1" || exit
for _ in 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15; do kill -0 "$1" || break; sleep 0.2; done
kill -s KILL -- "-$1"`;

/** Ends a process and its group should this process die first. Returns the way to call that off. */
export function endWhenOrphaned(pid: number, signal: NodeJS.Signals): () => void {
  return whenOrphaned(endProcess, [String(pid), signal.replace("SIG", "")]);
}

/** Removes a temporary folder should this process die first, once what ran in it has had time to end. */
export function removeWhenOrphaned(dir: string): () => void {
  const script = `
for _ in 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20; do
  busy=
  for record in "$1"/run/*; do tag=\${record##*/}; kill -0 "\${tag%%_*}" && busy=1; done
  [ "$busy" ] || break
  sleep 0.2
done
rm -rf -- "$1"`;
  return whenOrphaned(script, [dir]);
}

/** The kernel closes the shell's input however this process ends, so this holds for SIGKILL too. */
function whenOrphaned(script: string, args: string[]): () => void {
  const guard = spawn("/bin/sh", ["-c", `read -r _ && exit${script}`, "checkweigh-guard", ...args], {
    cwd: "/",
    env: { PATH: "/usr/bin:/bin" },
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  guard.on("error", () => undefined).unref();
  (guard.stdin as Socket).on("error", () => undefined).unref();
  return () => void guard.stdin.end("\n");
}
