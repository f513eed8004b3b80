import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { UsageError } from "../usage-error";

export type Mode = "start" | "demo";

export function defaultDataDir(): string {
  const { CHECKWEIGH_DATA, XDG_DATA_HOME } = process.env;
  return CHECKWEIGH_DATA || join(XDG_DATA_HOME || join(homedir(), ".local", "share"), "checkweigh");
}

export function isClaimed(path: string): boolean {
  return existsSync(join(path, "mode"));
}

/** Makes the folder, and returns its real path. One folder never serves both a real and a simulated GitHub. */
export function claimDataDir(path: string, mode: Mode): string {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    accessSync(path, constants.W_OK);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new UsageError(
      `Cannot keep data in ${resolve(path)} (${code}). Pass --data a folder that you can write.`,
    );
  }
  const marker = join(path, "mode");
  const earlier = existsSync(marker) ? readFileSync(marker, "utf8").trim() : "";
  if (earlier && earlier !== mode) {
    throw new UsageError(
      `${resolve(path)} holds the data of \`checkweigh ${earlier}\`. Pass another --data.`,
    );
  }
  writeFileSync(marker, `${mode}\n`);
  return realpathSync(path);
}
