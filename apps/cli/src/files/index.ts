import {
  ActualFile,
  BodyTooComplex,
  compareTrees,
  ExpectedFile,
  MAX_BODY_LENGTH,
  MAX_POLICY_BYTES,
  parseBody,
  parsePolicy,
} from "@checkweigh/domain";
import type { Command } from "commander";
import { readJsonFile } from "./read-json";
import { InputError, readTextFile } from "./read-text";

export { InputError, readTextFile };

/** The commands that read files and need no server. */
export function registerFileCommands(program: Command): void {
  const command = (name: string, description: string): Command =>
    program
      .command(name)
      .description(description)
      .option("--json", "print JSON, as this command always does");

  command("body", "print the structure of an issue body")
    .argument("<file>", "Markdown, or - for standard input")
    .action((file: string) => report(() => printBody(file)));

  command("verify", "compare a state tree with predicted outcomes; exit 1 if none matches")
    .argument("<expected>", 'JSON: {"outcomes": [tree, …]}, or - for standard input')
    .argument("<actual>", "JSON: a tree, or - for standard input")
    .action((expected: string, actual: string) => report(() => printVerdict(expected, actual)));

  command("config", "check a .checkweigh.yml and print it with its defaults filled in")
    .argument("<file>", "YAML, or - for standard input")
    .action((file: string) => report(() => printPolicy(file)));

  program
    .command("init")
    .description("draft a .checkweigh.yml from the lockfiles and scripts; exit 1 if there is one")
    .argument("[dir]", "the repository's root (default: that of this clone)")
    .option("--json", "print only JSON")
    .action((dir: string | undefined, options: { json?: boolean }) =>
      report(async () => (await import("../init/init")).init(dir, options)),
    );
}

async function printBody(file: string): Promise<number> {
  // A character takes up to four bytes, and a BOM up to three.
  const text = await readTextFile(file, 4 * MAX_BODY_LENGTH + 1024);
  try {
    print(parseBody(text));
    return 0;
  } catch (error) {
    throw error instanceof BodyTooComplex ? new InputError(file, error.line, error.message) : error;
  }
}

async function printVerdict(expectedFile: string, actualFile: string): Promise<number> {
  if (expectedFile === "-" && actualFile === "-") {
    throw new InputError("-", null, "It can stand for only one of the two files.");
  }
  const { outcomes } = await readJsonFile(expectedFile, ExpectedFile);
  const result = compareTrees(outcomes, await readJsonFile(actualFile, ActualFile));
  print(result);
  return result.pass ? 0 : 1;
}

async function printPolicy(file: string): Promise<number> {
  // Room for UTF-16. The policy's own limit is on its text.
  const result = parsePolicy(await readTextFile(file, 2 * MAX_POLICY_BYTES + 1024));
  if (!result.ok) throw new InputError(file, result.error.line, result.error.message);
  print(result.policy);
  return 0;
}

function print(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

async function report(run: () => Promise<number>): Promise<void> {
  try {
    process.exitCode = await run();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    process.stderr.write(`${error.message}\n`);
    process.exitCode = 2;
  }
}
