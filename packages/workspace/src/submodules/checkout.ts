import { mkdir, realpath } from "node:fs/promises";
import { dirname, join } from "node:path";
import { AccessLost, Refused, Unavailable } from "@checkweigh/engine";
import { removeAll } from "../disk/files";
import { fetchLfsFiles } from "../lfs/checkout";
import { withoutUser } from "../sources/address";
import type { Source } from "../sources/sources";
import { declaredIn, gitlinksIn, type Declared } from "./declared";
import { giveSubmodule, type OwnCheckout } from "./repository";
import { refresh } from "./upstream";

export interface Submodules {
  /** Those that were checked out, nested ones too, by their folder. */
  sources: Map<string, Source>;
  /** Why anything was left out. */
  unfetched: string[];
}

/**
 * Checks out the submodules of `tree`, each from the address that the trusted commit gives for its name. The others are
 * left empty, as in a fresh clone, so that set-up can fetch them.
 */
export async function checkOutSubmodules(
  source: Source,
  tree: string,
  place: OwnCheckout,
): Promise<Submodules> {
  const found: Submodules = { sources: new Map(), unfetched: [] };
  await checkOutBelow(source, tree, place, "", found);
  return found;
}

async function checkOutBelow(
  parent: Source,
  tree: string,
  place: OwnCheckout,
  prefix: string,
  found: Submodules,
): Promise<void> {
  const gitlinks = await gitlinksIn(parent.mirror, tree);
  if (gitlinks.size === 0) return;
  const [declared, trusted, pins] = await Promise.all([
    declaredIn(parent.mirror, tree),
    declaredIn(parent.mirror, parent.trusted),
    gitlinksIn(parent.mirror, parent.trusted),
  ]);
  for (const [path, commit] of gitlinks) {
    await empty(place.path, path);
    const { name, isSkipped } = declared.find((one) => one.path === path) ?? {};
    if (!name || isSkipped) continue;
    const entry = trusted.find((one) => one.name === name);
    const fetched = await fetchSubmodule(parent, entry, entry && pins.get(entry.path), commit).catch(
      (error: unknown) => {
        if (![Refused, Unavailable, AccessLost].some((kind) => error instanceof kind)) throw error;
        const reason = withoutUser((error as Error).message);
        found.unfetched.push(`The submodule ${prefix}${path} was not fetched. ${reason}`);
      },
    );
    if (!fetched) continue;

    const { source, aliases } = fetched;
    const pointers = await fetchLfsFiles(source.mirror, async () => source, [commit]);
    found.unfetched.push(...pointers.map((reason) => `In the submodule ${prefix}${path}: ${reason}`));
    const upstream = { mirror: source.mirror, url: source.remote.url, aliases };
    const inside = await giveSubmodule(place, { name, path, commit }, upstream);
    found.sources.set(prefix + path, source);
    await checkOutBelow(source, commit, inside, `${prefix}${path}/`, found);
  }
}

/** Null for one that is meant to be left to set-up. */
async function fetchSubmodule(
  { mirror: owner, remote: from, forge }: Source,
  entry: Declared | undefined,
  pin: string | undefined,
  commit: string,
): Promise<{ source: Source; aliases: string[] } | null> {
  if (!entry || !pin) throw new Refused("The default branch does not have it, so only set-up can fetch it.");
  const address = forge.resolve(entry.url, from);
  if (address.kind === "local" || entry.isSkipped) return null;
  if (address.kind === "unsupported")
    throw new Refused(`Checkweigh cannot reach ${entry.url}. Give an https address, or fetch it in set-up.`);

  const remote = await forge.reach(address.url);
  const mirror = owner.ofSubmodule(remote.url);
  const complaint = await refresh(mirror, remote);
  // While the upstream is out of reach, the commits that the mirror holds still serve.
  await mirror.ensure([commit, pin], async () => {
    if (complaint) throw new Unavailable(`${remote.url}: ${complaint}${forge.advice(remote)}`);
    return remote;
  });
  const aliases = [address.url.href, ...(entry.url.startsWith(".") ? [] : [entry.url])];
  return { source: { mirror, remote, trusted: pin, forge }, aliases };
}

/** An earlier run's files would point into a `.git` that is gone. */
async function empty(root: string, path: string): Promise<void> {
  const folder = join(await realpath(root), path);
  if ((await realpath(dirname(folder)).catch(() => dirname(folder))) !== dirname(folder))
    throw new Refused(`The submodule ${path} lies behind a link. Move it to a plain folder.`);
  await removeAll(folder);
  await mkdir(folder, { recursive: true });
}
