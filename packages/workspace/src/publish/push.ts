import { Refused, Unavailable, type Remote } from "@checkweigh/engine";
import { remoteConfig, withoutCredential } from "../git/remote";
import type { Mirror } from "../mirror/mirror";

/** Succeeds too if the branch is at `sha` already. */
export async function push(
  mirror: Mirror,
  remote: Remote,
  branch: string,
  expected: string | null,
  sha: string,
): Promise<void> {
  if (!/^[^\s:*?[\\^~]+$/.test(branch)) throw new Refused(`"${branch}" is not a valid name for a branch.`);
  const ref = `refs/heads/${branch}`;
  const args = [
    "push",
    "--porcelain",
    `--force-with-lease=${ref}:${expected ?? ""}`,
    "--",
    remote.url,
    `${sha}:${ref}`,
  ];
  const { exitCode, stdout, stderr } = await mirror.try(args, { config: remoteConfig(remote) });
  if (exitCode === 0) return;

  const rejection = stdout.toString().match(/^!\t.*\t\[(?:remote )?rejected\] (.*)$/m)?.[1];
  if (rejection === "(stale info)") {
    throw new Refused(
      expected
        ? `Branch ${branch} is no longer at ${expected.slice(0, 7)}: someone moved or deleted it.`
        : `Branch ${branch} exists already.`,
    );
  }
  const reason = withoutCredential(`${rejection ?? ""} ${stderr}`.trim(), remote);
  if (rejection || /returned error: 403|invalid refspec/.test(stderr)) {
    throw new Refused(`The push to ${branch} was refused: ${reason}`);
  }
  throw new Unavailable(`The push to ${branch} did not finish: ${reason}`);
}
