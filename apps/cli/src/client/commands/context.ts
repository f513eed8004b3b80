import { InputError } from "../../files/read-text";
import { UsageError } from "../../usage-error";
import { parseItem, parseRepo } from "../arguments";
import { findLogin } from "../server/login";
import type { Repos } from "../server/replies";
import { CallFailed, Server } from "../server/server";
import { printError, printJson, printLines } from "../terminal/text";

export interface Options {
  json?: boolean;
  all?: boolean;
  follow?: boolean;
  reason?: string;
  repo?: string;
  since?: string;
  after?: string;
}

export interface Context {
  server: Server;
  args: string[];
  options: Options;
  /** Prints the value with --json, and the lines without. */
  show(value: unknown, lines: () => string[]): void;
}

/** Resolves to the exit code, or to nothing for 0. */
export type Action = (context: Context) => Promise<number | void>;

export async function run(action: Action, args: string[], options: Options): Promise<number> {
  const show: Context["show"] = (value, lines) => (options.json ? printJson(value) : printLines(lines()));
  try {
    return (await action({ server: new Server(findLogin()), args, options, show })) ?? 0;
  } catch (error) {
    if (!(error instanceof CallFailed || error instanceof UsageError || error instanceof InputError))
      throw error;
    printError(error.message);
    return error instanceof CallFailed ? error.exitCode : 2;
  }
}

/** The one given, or else the only one. */
export async function chosenRepo(
  server: Server,
  given: string | undefined,
  hint = "Pick one with --repo.",
): Promise<string> {
  if (given !== undefined) return parseRepo(given);
  const { repos, disconnected = [] } = await server.call<Repos>("GET", "/repos");
  const [only, another] = repos;
  // A lone disconnected repository counts: its history can be read, and other calls say how to connect it again.
  if (!only && disconnected[0] && disconnected.length === 1) return disconnected[0];
  if (!only) throw new UsageError("No repository is connected. Run `checkweigh connect owner/name`.");
  if (another)
    throw new UsageError(
      `Several repositories are connected: ${repos.map(({ name }) => name).join(", ")}. ${hint}`,
    );
  return only.name;
}

/** The item that the first argument names. */
export async function chosenItem({
  server,
  args: [text = ""],
}: Context): Promise<{ name: string; path: string }> {
  const { repo: given, number } = parseItem(text);
  const repo = await chosenRepo(server, given, `Write owner/repo#${number}.`);
  return { name: `${repo}#${number}`, path: `/items/${repo}/${number}` };
}
