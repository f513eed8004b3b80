import type { ShownDiff } from "@checkweigh/engine";
import { ABSENT, GITLINK, RecordReader, type RawChange } from "../git/records";
import type { Mirror } from "../mirror/mirror";
import { asMerged } from "./as-merged";
import { withCounts } from "./summary";

export async function showDiff(mirror: Mirror, base: string, head: string): Promise<ShownDiff> {
  const { from, to, conflicts } = await asMerged(mirror, base, head);
  const output = new RecordReader(
    await mirror.run(["diff-tree", "-r", "-M", "-z", "--raw", "--numstat", from, to]),
  );
  const changes = output.changes();
  return {
    conflicts,
    files: changes.map((change) => ({
      // Git gives a dash for each count of a binary file.
      isBinary: output.startsWith("-"),
      ...withCounts(change, output),
      previousMode: change.oldMode === ABSENT ? null : change.oldMode,
      mode: change.mode === ABSENT ? null : change.mode,
    })),
    versions: changes.map(({ mode, sha }) => ({ mode, sha })),
    async hunksOf(index, earlier) {
      const change = changes[index];
      if (!change) return null;
      return hunksOf(mirror, earlier ? { ...change, oldMode: earlier.mode, oldSha: earlier.sha } : change);
    },
  };
}

/** Compares by sha, so that no name, however odd, has to be given to git. */
async function hunksOf(mirror: Mirror, { oldMode, oldSha, mode, sha }: RawChange): Promise<Uint8Array> {
  const blobs = await Promise.all([blobOf(mirror, oldMode, oldSha), blobOf(mirror, mode, sha)]);
  const diff = await mirror.run(["diff", "--text", ...blobs, "--"]);
  const headerEnd = diff.indexOf("\n@@ ");
  return diff.subarray(headerEnd < 0 ? diff.length : headerEnd + 1);
}

/** A missing side reads as empty, and a submodule as the one line that git prints for it. */
async function blobOf(mirror: Mirror, mode: string, sha: string): Promise<string> {
  if (mode !== ABSENT && mode !== GITLINK) return sha;
  const input = mode === GITLINK ? `Subproject commit ${sha}\n` : "";
  return mirror.line(["hash-object", "-w", "--stdin"], { input });
}
