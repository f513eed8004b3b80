import { Unavailable, type ListedRepos, type Remote } from "@checkweigh/engine";
import { remoteConfig, withoutCredential } from "../git/remote";
import type { Mirror } from "../mirror/mirror";
import { repoAt, resolveAddress, type Address } from "./address";

/** A repository, and the one commit of it whose `.gitmodules` and `.lfsconfig` are believed. */
export interface Source {
  mirror: Mirror;
  remote: Remote;
  /** The default branch, or for a submodule the commit that the default branch names. */
  trusted: string;
  forge: Forge;
}

/** The one place that decides which addresses are sent the credential. */
export class Forge {
  private readonly root: URL | null;

  constructor(
    private readonly own: Remote,
    private readonly listed: ListedRepos,
  ) {
    this.root = URL.parse("..", own.url);
  }

  resolve(written: string, from: Remote): Address {
    return resolveAddress(written, from.url, this.root);
  }

  /** A credential comes only with the address that the forge itself gives for it, never with one that was written. */
  async reach(url: URL): Promise<Remote> {
    const name = repoAt(url, this.root);
    if (name && name === repoAt(new URL(this.own.url), this.root)) return this.own;
    const listed = Object.entries(this.listed).find(([one]) => one.toLowerCase() === name);
    return listed ? listed[1]() : { url: url.href, authorization: "" };
  }

  /** What to do if fetching from there fails for want of the credential. */
  advice({ url, authorization }: Remote): string {
    const name = authorization ? null : repoAt(new URL(url), this.root);
    return name ? ` If ${name} is private, an admin can list it in CHECKWEIGH_LINKED_REPOS.` : "";
  }
}

/** Asks the forge for the default branch, so that no caller can hand in a commit that an agent wrote. */
export async function openSource(mirror: Mirror, remote: Remote, listed: ListedRepos): Promise<Source> {
  const args = ["ls-remote", "--", remote.url, "HEAD"];
  const { stdout, stderr } = await mirror.try(args, { config: remoteConfig(remote) });
  const trusted = /^(\w+)\tHEAD$/m.exec(stdout.toString())?.[1];
  if (!trusted)
    throw new Unavailable(`Could not find the default branch: ${withoutCredential(stderr, remote)}`);
  await mirror.ensure([trusted], async () => remote);
  return { mirror, remote, trusted, forge: new Forge(remote, listed) };
}

/** The keys of a file in git's configuration format. A file that is missing or malformed has none. */
export async function readConfig(mirror: Mirror, tree: string, file: string): Promise<Map<string, string>> {
  const args = ["config", "-z", "--list", "--no-includes", "--blob", `${tree}:${file}`];
  const { exitCode, stdout } = await mirror.try(args);
  const records = exitCode === 0 ? stdout.toString().split("\0").slice(0, -1) : [];
  return new Map(
    records.map((record) => {
      const [key = "", ...value] = record.split("\n");
      return [key, value.join("\n")];
    }),
  );
}
