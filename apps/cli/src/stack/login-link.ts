import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { readSavedLogin } from "../saved-login";
import { UsageError } from "../usage-error";
import { adminLogin, instanceFile, type Instance } from "./admin";
import { defaultDataDir } from "./data-folder";

export async function loginLink({ data, json }: { data?: string; json?: boolean }): Promise<void> {
  const dir = resolve(data ?? (process.env.CHECKWEIGH_DATA || readSavedLogin()?.dataDir) ?? defaultDataDir());
  const path = join(dir, instanceFile);
  if (!existsSync(path))
    throw new UsageError(`No Checkweigh runs from ${dir}. Start it, or pass its folder as --data.`);
  const instance = JSON.parse(readFileSync(path, "utf8")) as Instance;
  const { loginUrl } = await adminLogin(instance).catch((cause: unknown) => {
    throw new Error(`The database of the Checkweigh in ${dir} does not answer. Start it again.`, { cause });
  });
  console.log(json ? JSON.stringify({ loginUrl }) : loginUrl);
}
