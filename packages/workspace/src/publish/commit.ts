import { rm, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { Refused, type Author, type Publication, type Unpublished } from "@checkweigh/engine";
import { scratchPath } from "../disk/layout";
import type { GitOptions } from "../git/run-git";
import type { Mirror } from "../mirror/mirror";
import { applyPatch, identity, parentsOf } from "../mirror/trees";

const NOBODY: Author = { name: "Checkweigh", email: "checkweigh@localhost" };

export interface Committer {
  /** For a commit that names none. */
  author?: Author;
  /** An SSH private key without a passphrase: its path, or its text. */
  signingKey: string | null;
}

/** The same inputs give the same sha, so a push that is tried again finds its own commit. */
export async function makeCommit(
  mirror: Mirror,
  { author: usual = NOBODY, signingKey }: Committer,
  changes: Unpublished,
  { message, at, author = usual, alsoMerges = [] }: Publication,
): Promise<string> {
  const args = [
    "commit-tree",
    ...[...parentsOf(changes), ...alsoMerges].flatMap((sha) => ["-p", sha]),
    await applyPatch(mirror, changes),
  ];
  const options = {
    input: `${message.replaceAll("\0", "").trimEnd()}\n`,
    env: identity(author.name, author.email, `@${Math.floor(Date.parse(at) / 1000)} +0000`),
  };
  if (!signingKey) return mirror.line(args, options);
  if (!signingKey.includes("PRIVATE KEY-----")) return signed(mirror, args, options, resolve(signingKey));

  const keyFile = scratchPath(mirror.layout);
  try {
    await writeFile(keyFile, `${signingKey.replace(/\\n|\r\n/g, "\n").trim()}\n`, { mode: 0o600 });
    return await signed(mirror, args, options, keyFile);
  } finally {
    await rm(keyFile, { force: true });
  }
}

async function signed(mirror: Mirror, args: string[], options: GitOptions, keyFile: string): Promise<string> {
  const { exitCode, stdout, stderr } = await mirror.try([...args, "-S"], {
    input: options.input,
    // A key with a passphrase fails at once, where ssh-keygen would ask on the terminal.
    env: { ...options.env, SSH_ASKPASS: "false", SSH_ASKPASS_REQUIRE: "force" },
    config: { "gpg.format": "ssh", "user.signingKey": keyFile },
  });
  if (exitCode === 0) return stdout.toString().trim();
  throw new Refused(
    `Could not sign the commit. CHECKWEIGH_SIGNING_KEY must be an SSH private key with no passphrase, or its path. ${stderr.replaceAll(keyFile, "the key")}`,
  );
}
