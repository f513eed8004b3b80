import { lstatSync, readdirSync, readlinkSync } from "node:fs";
import { join } from "node:path";

export interface Mount {
  path: string;
  args: string[];
}

/** Bubblewrap rereads the mount table for each bind, so its start takes time with the square of their number. */
const MOST_UNMENTIONED = 100;
const SOCKET_FOLDERS = /^(ssh-|tmux-|gpg-|pulse-|vscode-|krb5cc_|\.X11-unix$|\.ICE-unix$)/;

/**
 * Bubblewrap's mounts for an empty folder in place of `folder`, with its entries bound back read-only. What is
 * left out stays out, whereas a cover over a file falls away when the host replaces that file. A crowded
 * folder keeps the entries that `mentions` names, and the newest of the rest.
 */
export function rebuiltFolder(folder: string, leftOut: Set<string>, mentions: string): Mount[] {
  const entries = namesIn(folder)
    .filter((name) => !SOCKET_FOLDERS.test(name) && !leftOut.has(join(folder, name)))
    .flatMap((name) => describe(join(folder, name)))
    .sort((a, b) => b.changedAt - a.changedAt)
    .filter(({ path }, rank) => rank < MOST_UNMENTIONED || mentions.includes(path));
  return [{ path: folder, args: ["--tmpfs", folder] }, ...entries];
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function describe(path: string): (Mount & { changedAt: number })[] {
  try {
    const stats = lstatSync(path);
    const entry = { path, changedAt: stats.ctimeMs };
    if (stats.isSymbolicLink()) return [{ ...entry, args: ["--symlink", readlinkSync(path), path] }];
    return stats.isFile() || stats.isDirectory() ? [{ ...entry, args: ["--ro-bind-try", path, path] }] : [];
  } catch {
    // It vanished after it was listed.
    return [];
  }
}
