import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

const GIT_IDENTITY = "[user]\n\tname = Checkweigh agent\n\temail = agent@localhost\n";
const NPM_SETTING = /^((@[\w.-]+:)?registry|cafile)\s*=[^@]*$/;

/** Gives a private HOME what tools need to work: a git identity, and the user's npm registries without logins. */
export async function furnishHome(home: string, usersHome: string): Promise<void> {
  const npmrc = await readFile(join(usersHome, ".npmrc"), "utf8").catch(() => "");
  const settings = npmrc
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => NPM_SETTING.test(line));
  await Promise.all([
    writeFile(join(home, ".gitconfig"), GIT_IDENTITY),
    writeFile(join(home, ".npmrc"), settings.map((line) => `${line}\n`).join("")),
  ]);
}
