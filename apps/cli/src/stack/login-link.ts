import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findDataDir } from "../backup/places";
import { UsageError } from "../usage-error";
import { adminLink, adminLogin, instanceFile, type Instance } from "./admin";

export async function loginLink(options: { data?: string; token?: boolean; json?: boolean }): Promise<void> {
  const { DATABASE_URL: databaseUrl, CHECKWEIGH_URL: url, CHECKWEIGH_SECRET: secret } = process.env;
  const mint = options.token ? adminLogin : adminLink;
  // `checkweigh web` keeps no record in a folder: its variables say it all.
  const shown =
    !options.data && databaseUrl && url && secret
      ? await mint({ databaseUrl, url, secret })
      : await loginByFolder(options.data, mint);
  console.log(options.json ? JSON.stringify(shown) : Object.values(shown).join("\n"));
}

function loginByFolder(data: string | undefined, mint: typeof adminLink): ReturnType<typeof adminLink> {
  const dir = findDataDir(data);
  const path = join(dir, instanceFile);
  if (!existsSync(path))
    throw new UsageError(`No Checkweigh runs from ${dir}. Start it, or pass its folder as --data.`);
  const instance = JSON.parse(readFileSync(path, "utf8")) as Instance;
  return mint(instance).catch((cause: unknown) => {
    throw new Error(`The database of the Checkweigh in ${dir} does not answer. Start it again.`, { cause });
  });
}
