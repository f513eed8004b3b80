import { isUtf8 } from "node:buffer";
import { Refused, type NewCommit, type Unpublished } from "@checkweigh/engine";
import { ABSENT, GITLINK, readable, RecordReader } from "../git/records";
import { readBlobs } from "../mirror/blobs";
import type { Mirror } from "../mirror/mirror";
import { applyPatch } from "../mirror/trees";

export async function listChanges(mirror: Mirror, changes: Unpublished): Promise<NewCommit["changes"]> {
  const tree = await applyPatch(mirror, changes);
  const entries = new RecordReader(await mirror.run(["diff-tree", "-r", "-z", changes.base, tree])).changes();
  const blobs = entries.filter(({ mode }) => mode !== ABSENT && mode !== GITLINK).map(({ sha }) => sha);
  const contents = await readBlobs(mirror, [...new Set(blobs)]);

  return entries.map(({ path: rawPath, mode, oldMode, sha }) => {
    const path = readable(rawPath);
    if (!isUtf8(Buffer.from(rawPath, "latin1"))) {
      throw new Refused(
        `GitHub's API cannot commit ${path}, whose name is not UTF-8. Set CHECKWEIGH_SIGNING_KEY.`,
      );
    }
    if (mode === ABSENT) return { path, mode: oldMode, content: null };
    return mode === GITLINK
      ? { path, mode, content: null, sha }
      : { path, mode, content: contents.get(sha) ?? null };
  });
}
