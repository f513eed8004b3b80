import { stat } from "node:fs/promises";
import { execa } from "execa";
import { recordsOf } from "../git/records";
import type { WorktreeFiles } from "./files";

/**
 * Whether the folder holds the index's paths and nothing else, with the modes that a checkout gives. Git overlooks a
 * nested `.git`, whatever is inside a submodule, sockets and pipes, and every bit of a mode but one.
 */
export async function isLikeFreshClone(files: WorktreeFiles): Promise<boolean> {
  // We made our git folder, so its mode is what the umask gives a folder or a program.
  const mode = (await stat(files.gitFolder)).mode & 0o777;
  const notMode = (bits: number): string[] => ["!", "-perm", bits.toString(8)];
  const oddFolder = ["-type", "d", "(", "-empty", "-o", ...notMode(mode), ")"];
  const oddFile = ["-type", "f", ...notMode(mode), ...notMode(mode & 0o666)];
  const find = async (...tests: string[]): Promise<Buffer> =>
    Buffer.from(
      (await execa("find", [".", ...tests, "-print0"], { cwd: files.path, encoding: "buffer" })).stdout,
    );
  const [odd, onDisk, tracked] = await Promise.all([
    find("(", ...oddFolder, "-o", ...oddFile, ")"),
    find("!", "-type", "d"),
    files.git(["ls-files", "-z"]),
  ]);
  const expected = new Set(recordsOf(tracked).map((path) => `./${path}`));
  const found = recordsOf(onDisk);
  return odd.length === 0 && found.length === expected.size && found.every((path) => expected.has(path));
}
