import { createInterface } from "node:readline/promises";
import { MARK } from "@checkweigh/selftest";
import { printError } from "../client/terminal/text";

/** Says what will be written. Only a person at a terminal is asked. */
export async function mayWrite(
  repo: string,
  forge: string,
  login: string,
  input = process.stdin,
): Promise<boolean> {
  const lines = [
    `The self-test will write to ${repo} on ${forge}, as ${login}:`,
    "- about 40 issues and 15 pull requests, with comments and labels",
    `- branches named ${MARK}/… and agent001/…`,
    `- commits and merges on the default branch, of .checkweigh.yml and of files in ${MARK}/`,
    "It then closes those issues and pull requests, and deletes those branches and files.",
  ];
  lines.forEach((line) => printError(line));
  if (!input.isTTY) return true;

  // The terminal keeps its own line editing, so Ctrl-C stays a signal.
  const terminal = createInterface({ input, terminal: false });
  process.stderr.write("Go ahead? [y/N] ");
  const { value: answer = "" } = await terminal[Symbol.asyncIterator]().next();
  terminal.close();
  return /^y(es)?$/i.test(String(answer).trim());
}
