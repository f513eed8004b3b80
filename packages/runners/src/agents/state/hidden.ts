import { lstat } from "node:fs/promises";
import { join } from "node:path";
import { readUntrusted } from "../../launch/untrusted-file";

/** A path in the worktree from which a CLI would start the repository's code, whatever it is told. */
export interface Hidden {
  path: string;
  /** For a JSON file: it is harmless unless it has this word. */
  word?: string;
}

const LARGEST_SETTINGS = 2 ** 20;

/** Those that are there. Only the sandbox can hide one, and not a link, which could lead to the worktree itself. */
export async function findHidden(
  worktree: string,
  candidates: Hidden[],
  isSandboxed: boolean,
): Promise<{ paths: string[]; exposed: string | null }> {
  const paths = [];
  for (const { path: name, word } of candidates) {
    const path = join(worktree, name);
    const stats = await lstat(path).catch(() => null);
    if (!stats) continue;
    const file = word ? await readUntrusted(path, LARGEST_SETTINGS) : null;
    // An escape could spell the word.
    if (word && file?.status === "read" && ![word, "\\u"].some((text) => file.text.includes(text))) continue;
    if (!isSandboxed || stats.isSymbolicLink()) return { paths, exposed: name };
    paths.push(path);
  }
  return { paths, exposed: null };
}
