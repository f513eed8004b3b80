import { existsSync, lstatSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parsePolicy } from "@checkweigh/domain";
import { InputError } from "../files/read-text";
import { draftPolicy } from "./draft";
import { Project } from "./project";

/** Resolves to the exit code. Throws `InputError`. */
export async function init(given: string | undefined, { json }: { json?: boolean }): Promise<number> {
  const dir = given === undefined ? (rootAbove(process.cwd()) ?? process.cwd()) : resolve(given);
  if (!existsSync(dir) || !statSync(dir).isDirectory())
    throw new InputError(dir, null, "There is no such folder. Name the root of a repository.");
  const file = join(dir, ".checkweigh.yml");
  if (lstatSync(file, { throwIfNoEntry: false })) {
    process.stderr.write(
      `${file} is there already, and is left as it is. \`checkweigh config\` checks it.\n`,
    );
    return 1;
  }

  const { yaml, ...draft } = await draftPolicy(new Project(dir));
  const parsed = parsePolicy(yaml);
  if (!parsed.ok)
    throw new Error(`Nothing was written, since the draft is not valid: ${parsed.error.message}`);
  try {
    writeFileSync(file, yaml, { flag: "wx" });
  } catch (error) {
    throw new InputError(file, null, `It cannot be written: ${(error as Error).message}`);
  }
  const lines = [
    `Wrote ${file}.`,
    ...draft.setup.map((command) => `  setup: ${command}`),
    ...draft.tests.map((command) => `  tests: ${command}`),
    ...draft.notes,
    "These commands have not been run. Read the file, and commit it to the default branch.",
  ];
  process.stdout.write(`${json ? JSON.stringify({ file, ...draft }) : lines.join("\n")}\n`);
  return 0;
}

/** A policy is read only at the root of its repository. */
function rootAbove(dir: string): string | null {
  if (existsSync(join(dir, ".git"))) return dir;
  return dirname(dir) === dir ? null : rootAbove(dirname(dir));
}
