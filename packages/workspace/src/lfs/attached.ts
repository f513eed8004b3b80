import { readFile } from "node:fs/promises";
import { Refused } from "@checkweigh/engine";
import type { Layout } from "../disk/layout";
import { hasObject, objectPath, storeObject, type Pointer } from "./store";

/**
 * A stored patch carries the Git LFS objects that it adds, so that they are kept, dropped and exported with it. Each is
 * a line, `lfs OID SIZE`, and its bytes. Git's own patch follows, and never starts with such a line.
 */
const HEADER = /^lfs ([0-9a-f]{64}) (\d+)\n/;
const LONGEST_HEADER = 100;
const MAX_ATTACHED_BYTES = 50 * 1024 * 1024;

export interface Attached extends Pointer {
  content: Uint8Array;
}

/** The objects that the mirror holds for these pointers. Each is read once. */
export async function readObjects(layout: Layout, pointers: Pointer[]): Promise<Attached[]> {
  const objects: Attached[] = [];
  let total = 0;
  for (const pointer of new Map(pointers.map((one) => [one.oid, one])).values()) {
    if (!(await hasObject(layout, pointer))) continue;
    if ((total += pointer.size) > MAX_ATTACHED_BYTES)
      throw new Refused(
        "The new Git LFS files are over the limit of 50 MB for one push. Add fewer at a time.",
      );
    objects.push({ ...pointer, content: await readFile(objectPath(layout, pointer)) });
  }
  return objects;
}

export function attach(diff: Uint8Array, objects: Attached[]): Uint8Array {
  if (objects.length === 0) return diff;
  const parts = objects.flatMap(({ oid, size, content }) => [Buffer.from(`lfs ${oid} ${size}\n`), content]);
  return Buffer.concat([...parts, diff]);
}

export function split(patch: Uint8Array): { diff: Uint8Array; objects: Attached[] } {
  const objects: Attached[] = [];
  for (let rest = patch; ;) {
    const [header, oid, size] = HEADER.exec(new TextDecoder().decode(rest.subarray(0, LONGEST_HEADER))) ?? [];
    if (!header || !oid) return { diff: rest, objects };
    const end = header.length + Number(size);
    objects.push({ oid, size: Number(size), content: rest.subarray(header.length, end) });
    rest = rest.subarray(end);
  }
}

/** Puts the attached objects in the mirror, and returns git's patch. */
export async function detach(layout: Layout, patch: Uint8Array): Promise<Uint8Array> {
  const { diff, objects } = split(patch);
  for (const object of objects)
    if (!(await hasObject(layout, object))) await storeObject(layout, object, [object.content]);
  return diff;
}
