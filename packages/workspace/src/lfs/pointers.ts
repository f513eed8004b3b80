import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Unavailable } from "@checkweigh/engine";
import { removeAll } from "../disk/files";
import { scratchPath } from "../disk/layout";
import { readable, recordsOf } from "../git/records";
import type { Mirror } from "../mirror/mirror";
import { readBlobs } from "../mirror/blobs";
import type { Pointer } from "./store";

export interface LfsFile extends Pointer {
  path: string;
}

const MAX_POINTER_BYTES = 1024;
const POINTER = /^version https:\/\/\S+\r?\noid sha256:([0-9a-f]{64})\r?\nsize (\d+)\s*$/;

function parsePointer(text: string): Pointer | null {
  const [, oid, size] = POINTER.exec(text) ?? [];
  return oid ? { oid, size: Number(size) } : null;
}

/** Whether any `.gitattributes` of the tree names the filter. */
export async function usesLfs(mirror: Mirror, tree: string): Promise<boolean> {
  const rule = "^[^#].*filter=lfs([[:space:]]|$)";
  const args = ["grep", "-q", "-E", "-e", rule, tree, "--", ":(glob)**/.gitattributes"];
  return mirror.known.usesLfs(tree, async () => {
    const { exitCode, stderr } = await mirror.try(args);
    if (exitCode !== 0 && exitCode !== 1) throw new Unavailable(`git grep failed: ${stderr}`);
    return exitCode === 0;
  });
}

/** The tree's pointers that are under `filter=lfs`. One elsewhere, such as a test's fixture, is only text. */
export async function lfsFilesIn(mirror: Mirror, tree: string): Promise<LfsFile[]> {
  return (await usesLfs(mirror, tree)) ? mirror.known.lfsFiles(tree, () => readPointers(mirror, tree)) : [];
}

async function readPointers(mirror: Mirror, tree: string): Promise<LfsFile[]> {
  const filtered = await filteredFiles(mirror, tree);
  const input = filtered.map(({ sha }) => `${sha}\n`).join("");
  const sizes = (await mirror.line(["cat-file", "--batch-check=%(objectsize)"], { input })).split("\n");
  const small = filtered.filter((_file, index) => Number(sizes[index]) < MAX_POINTER_BYTES);
  const blobs = await readBlobs(mirror, [...new Set(small.map(({ sha }) => sha))]);
  return small.flatMap(({ sha, path }) => {
    const pointer = parsePointer(new TextDecoder().decode(blobs.get(sha)));
    return pointer && pointer.size > 0 ? [{ ...pointer, path }] : [];
  });
}

/** The files of `tree` whose objects none of the `known` trees names. */
export async function newLfsFiles(mirror: Mirror, tree: string, known: string[]): Promise<LfsFile[]> {
  const files = await lfsFilesIn(mirror, tree);
  if (files.length === 0) return [];
  const old = await Promise.all(known.map((other) => lfsFilesIn(mirror, other)));
  const oids = new Set(old.flat().map(({ oid }) => oid));
  return files.filter(({ oid }) => !oids.has(oid));
}

/** The mirror overrides every attribute, so they are read in an empty repository that shares its objects. */
async function filteredFiles(mirror: Mirror, tree: string): Promise<{ sha: string; path: string }[]> {
  const cwd = scratchPath(mirror.layout);
  const env = { GIT_DIR: join(cwd, ".git"), GIT_OBJECT_DIRECTORY: join(mirror.layout.mirror, "objects") };
  try {
    await mkdir(join(env.GIT_DIR, "refs"), { recursive: true });
    await writeFile(join(env.GIT_DIR, "HEAD"), "ref: refs/heads/none\n");
    await mirror.run(["read-tree", tree], { cwd, env });
    const listed = await mirror.run(["ls-files", "-z", "--stage", ":(attr:filter=lfs)"], { cwd, env });
    return recordsOf(listed).flatMap((record) => {
      const [, sha, path] = /^100\d+ (\w+) 0\t(.*)$/s.exec(record) ?? [];
      return sha && path ? [{ sha, path: readable(path) }] : [];
    });
  } finally {
    await removeAll(cwd);
  }
}
