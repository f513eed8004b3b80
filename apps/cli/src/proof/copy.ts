import { execFile } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";
import { devNull } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { UsageError } from "../usage-error";
import type { Subject } from "./subject";

/** A bare repository that reads the clone's objects, so that nothing is asked of the clone or written to it. */
export interface Copy {
  url: string;
  branch: string;
  base: string;
  head: string;
  git(...args: string[]): Promise<Buffer>;
}

const BRANCH = "main";
const IDENTITY = ["-c", "user.name=Checkweigh", "-c", "user.email=checkweigh@localhost"];

export async function copyClone(subject: Subject, folder: string): Promise<Copy> {
  const env = {
    PATH: process.env.PATH,
    GIT_DIR: folder,
    GIT_CONFIG_GLOBAL: devNull,
    GIT_CONFIG_NOSYSTEM: "1",
  };
  const git = async (...args: string[]): Promise<Buffer> =>
    (await promisify(execFile)("git", args, { env, encoding: "buffer", maxBuffer: Infinity })).stdout;
  await git("init", "--quiet", "--bare", "--template=", `--initial-branch=${BRANCH}`);
  await mkdir(join(folder, "objects/info"), { recursive: true });
  await writeFile(join(folder, "objects/info/alternates"), `${subject.objects}\n`);

  const { base, head } = subject.hasHistory
    ? { base: subject.mergeBase, head: subject.head }
    : await withoutHistory(subject, git);
  const refs = [`${base} refs/heads/${BRANCH}`, ...(subject.hasHistory ? subject.tags : [])];
  await writeFile(join(folder, "packed-refs"), refs.map((ref) => `${ref}\n`).join(""));
  return { url: pathToFileURL(folder).href, branch: BRANCH, base, head, git };
}

/** Two new commits with the same files, since git fetches no commit whose history is missing. */
async function withoutHistory(subject: Subject, git: Copy["git"]): Promise<Pick<Copy, "base" | "head">> {
  const commit = async (of: string, ...parents: string[]): Promise<string> =>
    String(
      await git(...IDENTITY, "commit-tree", "-m", `The files of ${of}`, ...parents, `${of}^{tree}`),
    ).trim();
  try {
    const base = await commit(subject.mergeBase);
    const head = await commit(subject.head, "-p", base);
    await git("rev-list", "--objects", "--quiet", head);
    return { base, head };
  } catch {
    throw new UsageError(
      `This partial clone lacks files of HEAD or of ${subject.mergeBase.slice(0, 7)}. Check both out once, or clone without --filter.`,
    );
  }
}
