import { readFile } from "node:fs/promises";
import type { AddedLines } from "../diff/added-lines";
import { statOf } from "../disk/files";
import type { Layout } from "../disk/layout";
import { objectPath } from "./store";

const MAX_SCANNED_BYTES = 1024 * 1024;
const MAX_TOTAL_BYTES = 20 * MAX_SCANNED_BYTES;

/** For the secret scan: the lines of the small objects that the added pointers name, where the mirror holds them. */
export async function lfsContentsOf(layout: Layout, added: AddedLines[]): Promise<AddedLines[]> {
  const contents: AddedLines[] = [];
  let total = 0;
  for (const { path, lines } of added) {
    const oid = /^oid sha256:([0-9a-f]{64})$/m.exec(lines.slice(0, 2).join("\n"))?.[1];
    if (!oid) continue;
    const file = objectPath(layout, { oid });
    const size = (await statOf(file))?.size ?? Infinity;
    if (size > MAX_SCANNED_BYTES || (total += size) > MAX_TOTAL_BYTES) continue;
    const inside = (await readFile(file, "latin1")).split(/\r?\n/);
    contents.push({ path, lines: inside, numbers: inside.map((_line, index) => index + 1) });
  }
  return contents;
}
