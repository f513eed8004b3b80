import type { Unpublished } from "@checkweigh/engine";
import type { Mirror } from "../mirror/mirror";
import { applyPatch } from "../mirror/trees";
import type { Source } from "../sources/sources";
import { split } from "./attached";
import { lfsFilesIn } from "./pointers";
import { uploadObjects } from "./transfer";

/** Call before a commit of these changes reaches the forge, so that no pointer is ever there without its object. */
export async function uploadLfsFiles(
  mirror: Mirror,
  source: () => Promise<Source>,
  changes: Unpublished,
): Promise<void> {
  const oids = new Set(split(changes.patch).objects.map(({ oid }) => oid));
  if (oids.size === 0) return;
  const files = await lfsFilesIn(mirror, await applyPatch(mirror, changes));
  await uploadObjects(
    await source(),
    files.filter(({ oid }) => oids.delete(oid)),
  );
}
