import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { openSupervisor, withConnection } from "@checkweigh/supervisor";
import { readSavedLogin } from "../saved-login";
import { instanceFile, type Instance } from "../stack/admin";
import { defaultDataDir } from "../stack/data-folder";

/** The folder named, else that of the Checkweigh that this user started last, else the usual one. */
export function findDataDir(given: string | undefined): string {
  return resolve(given ?? (process.env.CHECKWEIGH_DATA || readSavedLogin()?.dataDir) ?? defaultDataDir());
}

/** The record of the Checkweigh that runs from the folder. One that was killed leaves its record, but no database. */
export async function runningInstance(dir: string): Promise<Instance | undefined> {
  try {
    const instance = JSON.parse(readFileSync(join(dir, instanceFile), "utf8")) as Instance;
    return await withConnection(instance.databaseUrl, async () => instance);
  } catch {
    return undefined;
  }
}

export function savedSecret(dir: string): string | undefined {
  const path = join(dir, "secret");
  return existsSync(path) ? readFileSync(path, "utf8").trim() : undefined;
}

/** Locks the folder, and runs its Postgres for as long as `work` takes. */
export async function withEmbeddedDatabase<T>(dir: string, work: (url: string) => Promise<T>): Promise<T> {
  const supervisor = await openSupervisor({ dir, report: console.error });
  try {
    return await work((await supervisor.postgres()).url);
  } finally {
    await supervisor.stop();
  }
}
