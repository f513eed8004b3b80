import { Unavailable, type Origin, type Remote } from "@checkweigh/engine";
import { remoteConfig, withoutCredential } from "../git/remote";
import type { Mirror } from "./mirror";

/** Refs are listed and then fetched by sha, so the mirror holds none that two processes would both move. */
export async function readOrigin(
  mirror: Mirror,
  remote: () => Promise<Remote>,
  defaultBranch: Origin["defaultBranch"],
): Promise<Origin> {
  await mirror.ensure([defaultBranch.sha], remote);
  const address = await remote();
  const listRefs = async (): Promise<Origin["refs"]> => {
    const args = ["ls-remote", "--heads", "--tags", "--refs", "--", address.url];
    const { exitCode, stdout, stderr } = await mirror.try(args, { config: remoteConfig(address) });
    if (exitCode !== 0)
      throw new Unavailable(`Could not list the branches and tags: ${withoutCredential(stderr, address)}`);
    const listed = [...stdout.toString().matchAll(/^([0-9a-f]{40})\t(refs\/.+)$/gm)];
    await mirror.ensure([...new Set(listed.map(([, sha]) => sha))], remote);
    return Object.fromEntries(listed.map(([, sha = "", name = ""]) => [name, sha]));
  };
  // A branch may be deleted or rewritten between the listing and the fetch.
  const refs = await listRefs().catch(listRefs);
  return {
    url: address.url,
    defaultBranch,
    refs: { ...refs, [`refs/heads/${defaultBranch.name}`]: defaultBranch.sha },
  };
}
