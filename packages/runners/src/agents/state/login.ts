import { randomUUID } from "node:crypto";
import { readFile, realpath, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { readUntrusted } from "../../launch/untrusted-file";
import type { Mask } from "@checkweigh/engine";
import { inPinnedFolder, LinkedFolder } from "../../launch/pinned-folder";
import { isRecord, parseJson } from "../../output/result";

export interface Login {
  /** Carries a refreshed token from the run to the user's file, or from there to the run. */
  sync(): Promise<void>;
}

const LARGEST_LOGIN = 256 * 1024;
const SHORTEST_TOKEN = 20;

/**
 * Gives a run a copy of the user's login file, if there is one. Refresh tokens work once, so the two are kept
 * in step. A bind mount would not do: a CLI may save by renaming, and a rename onto a mount fails.
 * `stagingFolder` is on the copy's file system, and out of the agent's reach.
 */
export async function lendLogin(
  paths: { original: string; copy: string; stagingFolder: string },
  mask: Mask,
): Promise<Login | null> {
  const original = await realpath(paths.original).catch(() => null);
  if (!original) return null;
  let agreed: string | null = null;

  const sync = async () => {
    const users = await readFile(original, "utf8").catch(() => "");
    const copy = await readUntrusted(paths.copy, LARGEST_LOGIN);
    // The user has logged out, or the file is half written.
    if (!isRecord(parseJson(users))) return;
    if (users !== agreed) {
      mask.add(tokensIn(parseJson(users)));
      try {
        await inPinnedFolder(paths.copy, (pinned) =>
          replace(pinned, users, join(paths.stagingFolder, "login")),
        );
        agreed = users;
      } catch (error) {
        if (!(error instanceof LinkedFolder)) throw error;
      }
    } else if (copy.status === "read" && copy.text !== agreed && isRefreshOf(users, copy.text)) {
      mask.add(tokensIn(parseJson(copy.text)));
      await replace(original, copy.text, `${original}.${randomUUID()}`);
      agreed = copy.text;
    }
  };
  await sync();
  return agreed === null ? null : { sync };
}

/** A run may change the values of a login. It may not log the user out, or add a command, which pi would run. */
function isRefreshOf(before: string, after: string): boolean {
  const [old, next] = [parseJson(before), parseJson(after)];
  if (!isRecord(old) || !isRecord(next) || !Object.keys(old).every((key) => key in next)) return false;
  const known = stringsIn(old);
  return stringsIn(next).every((text) => !text.startsWith("!") || known.includes(text));
}

function tokensIn(login: unknown): string[] {
  return stringsIn(login).filter((text) => text.length >= SHORTEST_TOKEN);
}

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

async function replace(path: string, text: string, staging: string): Promise<void> {
  await writeFile(staging, text, { mode: 0o600 });
  await rename(staging, path);
}
