import type { NextPrompts } from "../server/replies";
import { escaped, printError, printJson } from "../terminal/text";
import { chosenItem, type Context } from "./context";

/** Only prompts go to standard output, so that one can be piped to an agent. */
export async function prompt(context: Context): Promise<number> {
  const { name, path } = await chosenItem(context);
  const next = await context.server.call<NextPrompts>("GET", `${path}/prompt`);
  if (context.options.json) printJson(next);
  else {
    if (next.note) printError(`${name}: ${next.note}`);
    for (const { role, reviewer, runner, prompt: text } of next.runs) {
      printError(`${name}: the prompt to ${role}${reviewer ? ` (${reviewer})` : ""}, for ${runner}`);
      // Strangers wrote some of it, so what a terminal would obey is spelt out.
      process.stdout.write(`${text.replaceAll("\r\n", "\n").replace(/[^\t\n]+/g, escaped)}\n`);
    }
  }
  return next.runs.length > 0 ? 0 : 1;
}
