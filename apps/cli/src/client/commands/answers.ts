import { UsageError } from "../../usage-error";
import { choiceOf, verbOf } from "../arguments";
import { CallFailed } from "../server/server";
import { printError, printJson, printLines } from "../terminal/text";
import { chosenItem, type Action, type Context } from "./context";

const DONE: Record<string, string> = {
  approve: "Approved",
  reject: "Rejected",
  answer: "Answered",
  stop: "Stopped",
  retry: "Retrying",
  abandon: "Abandoned",
};

export const approve: Action = (context) =>
  answerEntries(context, context.args, "approve", context.options.reason);
export const reject: Action = (context) =>
  answerEntries(context, context.args, "reject", context.options.reason);
export const stop: Action = (context) => answerItem(context, "stop");
export const retry: Action = (context) => answerItem(context, "retry");
export const abandon: Action = (context) => answerItem(context, "abandon");

export function answer(context: Context): Promise<number> {
  const [id = "", ...words] = context.args;
  const text = words.join(" ");
  if (!text.trim()) throw new UsageError("The answer is empty. Write it after the id.");
  return answerEntries(context, [id], "answer", text);
}

export function resolve(context: Context): Promise<number> {
  const [id = "", choice = ""] = context.args;
  const verb = verbOf(choice);
  const { reason } = context.options;
  if (verb === "startOver" && !reason?.trim())
    throw new UsageError("Say what should change: start-over --reason TEXT.");
  return answerEntries(context, [id], verb, reason);
}

/** Goes through every id, and exits with the highest of their codes. */
async function answerEntries(
  { server, options }: Context,
  given: string[],
  verb: string,
  text?: string,
): Promise<number> {
  const ids = new Set(given.map((id) => id.trim()));
  if ([...ids].some((id) => /^\.*$/.test(id)))
    throw new UsageError("An id is empty. `checkweigh inbox` lists the ids.");
  const results: object[] = [];
  let exitCode = 0;
  for (const id of ids) {
    try {
      const path = `/inbox/${encodeURIComponent(id)}/answer`;
      const { summary } = await server.call<{ summary: string | null }>("POST", path, {
        body: { verb, text },
      });
      results.push({ id, ok: true });
      if (!options.json)
        printLines([`${DONE[verb] ?? `Chose ${choiceOf(verb)} for`} ${id}${summary ? `: ${summary}` : "."}`]);
    } catch (error) {
      if (!(error instanceof CallFailed)) throw error;
      const { code, message } = error;
      results.push({ id, ok: false, error: { code, message } });
      printError(message.includes(id) ? message : `${id}: ${message}`);
      exitCode = Math.max(exitCode, error.exitCode);
    }
  }
  if (options.json) printJson(results);
  return exitCode;
}

async function answerItem(context: Context, verb: string): Promise<void> {
  const { name, path } = await chosenItem(context);
  await context.server.call("POST", `${path}/answer`, { body: { verb } });
  context.show({ item: name, ok: true }, () => [`${DONE[verb]} ${name}.`]);
}
