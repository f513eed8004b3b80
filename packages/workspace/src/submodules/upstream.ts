import type { Remote } from "@checkweigh/engine";
import { remoteConfig, withoutCredential } from "../git/remote";
import type { Mirror } from "../mirror/mirror";

const BRANCHES_AND_TAGS = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];

/** Runs that start together share one fetch, since two would want the same refs' locks. */
const underWay = new Map<string, Promise<string>>();

/** Brings a submodule's branches and tags into its mirror. Returns git's complaint, if it had one. */
export function refresh(mirror: Mirror, remote: Remote): Promise<string> {
  const key = mirror.layout.mirror;
  const fetching = underWay.get(key) ?? fetchRefs(mirror, remote).finally(() => underWay.delete(key));
  underWay.set(key, fetching);
  return fetching;
}

async function fetchRefs(mirror: Mirror, remote: Remote): Promise<string> {
  await mirror.ensure([], async () => remote);
  const options = {
    env: { GIT_ALLOW_PROTOCOL: "https:http:git" },
    config: {
      ...remoteConfig(remote),
      "fetch.unpackLimit": "1",
      // With no credential to lose, a repository that has moved may be followed.
      ...(!remote.authorization && { "http.followRedirects": "initial" }),
    },
  };
  const fetch = ["fetch", "--quiet", "--prune", "--no-write-fetch-head", "--no-recurse-submodules"];
  const { exitCode, stderr } = await mirror.try([...fetch, "--", remote.url, ...BRANCHES_AND_TAGS], options);
  if (exitCode !== 0) return withoutCredential(stderr, remote) || "git fetch failed.";
  // `git submodule update --remote` follows the upstream's default branch.
  const { stdout } = await mirror.try(["ls-remote", "--symref", "--", remote.url, "HEAD"], options);
  const head = /^ref: (refs\/heads\/\S+)\tHEAD$/m.exec(stdout.toString())?.[1];
  if (head) await mirror.try(["symbolic-ref", "HEAD", head]);
  return "";
}

/** Whether a branch or a tag of the upstream holds the commit, so that any clone can fetch it. */
export async function isPublished(mirror: Mirror, commit: string): Promise<boolean> {
  const args = ["for-each-ref", "--count=1", `--contains=${commit}`, "refs/heads", "refs/tags"];
  return (await mirror.try(args)).stdout.length > 0;
}
