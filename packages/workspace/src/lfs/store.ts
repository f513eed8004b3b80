import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { Unavailable } from "@checkweigh/engine";
import { statOf } from "../disk/files";
import { scratchPath, type Layout } from "../disk/layout";

export interface Pointer {
  oid: string;
  size: number;
}

/** Where git-lfs looks, both for the mirror and for a repository that borrows the mirror's objects. */
export function lfsFolder({ mirror }: Layout): string {
  return join(mirror, "lfs/objects");
}

export function objectPath(layout: Layout, { oid }: Pick<Pointer, "oid">): string {
  return join(lfsFolder(layout), oid.slice(0, 2), oid.slice(2, 4), oid);
}

export async function hasObject(layout: Layout, pointer: Pointer): Promise<boolean> {
  return (await statOf(objectPath(layout, pointer)))?.size === pointer.size;
}

/** The object appears whole and true to its id, or not at all. */
export async function storeObject(
  layout: Layout,
  pointer: Pointer,
  content: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
): Promise<void> {
  const [draft, path] = [scratchPath(layout), objectPath(layout, pointer)];
  const wrong = new Unavailable(`The content of the Git LFS object ${pointer.oid} does not match its id.`);
  async function* checked(): AsyncGenerator<Uint8Array> {
    const hash = createHash("sha256");
    let size = 0;
    for await (const chunk of content) {
      if ((size += chunk.length) > pointer.size) throw wrong;
      hash.update(chunk);
      yield chunk;
    }
    if (hash.digest("hex") !== pointer.oid) throw wrong;
  }
  try {
    await pipeline(checked, createWriteStream(draft));
    await mkdir(dirname(path), { recursive: true });
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true });
  }
}
