import { constants } from "node:fs";
import { open, realpath } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

export class LinkedFolder extends Error {}

/**
 * For a file in a folder that a running agent can swap for a link to one outside its sandbox. Throws `LinkedFolder` if
 * it has. On Linux `use` gets a path through the open folder, which a later swap cannot redirect. macOS has no such path.
 */
export async function inPinnedFolder<Result>(
  path: string,
  use: (path: string) => Promise<Result>,
): Promise<Result> {
  const folder = dirname(path);
  const handle = await open(folder, constants.O_RDONLY | constants.O_DIRECTORY);
  try {
    const pinned = process.platform === "linux" ? `/proc/self/fd/${handle.fd}` : folder;
    if ((await realpath(pinned)) !== folder) throw new LinkedFolder(`${folder} is a link.`);
    return await use(join(pinned, basename(path)));
  } finally {
    await handle.close();
  }
}
