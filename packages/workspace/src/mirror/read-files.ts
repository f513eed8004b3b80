import type { FilesAt } from "@checkweigh/engine";
import { readable, recordsOf } from "../git/records";
import { readBlobs } from "./blobs";
import type { Mirror } from "./mirror";

interface Entry {
  path: string;
  mode: string;
  sha: string;
  size: number;
}

const LINK = "120000";
/** Bounds a link that leads to a folder which holds it. */
const MOST_LINKS_IN_A_ROW = 2;
const MOST_FILES = 2000;
const MOST_BYTES = 20 * 2 ** 20;

/** The files at or under `paths`, with links inside the commit followed. The smallest go first against the limits. */
export async function readFiles(
  mirror: Mirror,
  commit: string,
  paths: string[],
  options?: { skipsFolders: true },
): Promise<FilesAt> {
  const found = options?.skipsFolders
    ? (await resolve(mirror, commit, paths)).filter(({ type }) => type === "blob")
    : await list(mirror, commit, paths, MOST_LINKS_IN_A_ROW);
  const entries = found.sort((a, b) => a.size - b.size);
  let room = MOST_BYTES;
  const kept = entries.filter(({ size }, index) => index < MOST_FILES && (room -= size) >= 0);
  const shas = kept.map(({ sha }) => sha);
  const contents = shas.length > 0 ? await readBlobs(mirror, shas) : null;
  return {
    files: kept.map(({ path, mode, sha }) => ({
      path,
      content: contents?.get(sha) ?? new Uint8Array(),
      isExecutable: mode === "100755",
    })),
    leftOut: entries.slice(kept.length).map(({ path }) => path),
  };
}

async function list(mirror: Mirror, commit: string, paths: string[], links: number): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const { path, type, mode, sha, size } of await resolve(mirror, commit, paths)) {
    if (type === "blob") entries.push({ path, mode, sha, size });
    else entries.push(...(await listTree(mirror, sha, path)));
  }
  const targets = entries.flatMap(({ mode, path }) => (mode === LINK ? path : [])).slice(0, MOST_FILES);
  const files = entries.filter(({ mode }) => mode !== LINK);
  return targets.length > 0 && links > 0
    ? [...files, ...(await list(mirror, commit, targets, links - 1))]
    : files;
}

/** A path that is missing, or a link that leaves the commit, gives nothing. */
async function resolve(
  mirror: Mirror,
  commit: string,
  paths: string[],
): Promise<(Entry & { type: string })[]> {
  const asked = paths.filter((path) => !/[\r\n]/.test(path));
  const input = asked.map((path) => `${commit}:${path}\n`).join("");
  const output = await mirror.run(["cat-file", "--batch-check", "--follow-symlinks"], { input });
  const found = [];
  let offset = 0;
  for (const path of asked) {
    const end = output.indexOf("\n", offset);
    const line = output.toString("latin1", offset, end);
    // Of a link that it cannot follow, git prints a length and then that many bytes.
    const more = /^(?:symlink|dangling|loop|notdir) (\d+)$/.exec(line)?.[1];
    offset = end + 1 + (more ? Number(more) + 1 : 0);
    const [, sha, type, size] = /^([0-9a-f]{40}) (blob|tree) (\d+)$/.exec(line) ?? [];
    if (sha && type) found.push({ path, type, mode: "100644", sha, size: Number(size) });
  }
  return found;
}

async function listTree(mirror: Mirror, tree: string, folder: string): Promise<Entry[]> {
  return recordsOf(await mirror.run(["ls-tree", "-r", "-z", "--long", tree])).flatMap((record) => {
    const [, mode, sha, size, name] = /^(\d+) blob (\w+) +(\d+)\t(.*)$/s.exec(record) ?? [];
    // Git would never check such a name out, but a tree can be made to hold it.
    if (!mode || !sha || !name || name.split("/").includes("..")) return [];
    return { path: `${folder}/${readable(name)}`, mode, sha, size: Number(size) };
  });
}
