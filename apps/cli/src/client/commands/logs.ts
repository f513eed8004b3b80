import { setTimeout as sleep } from "node:timers/promises";
import type { Logs, RunLog } from "../server/replies";
import { isPassing, type Server } from "../server/server";
import { LogPrinter } from "../terminal/log-printer";
import { printError, printJson } from "../terminal/text";
import { untilQuit } from "../terminal/until-quit";
import { chosenItem, type Context } from "./context";

const POLL_MS = 500;

export async function logs(context: Context): Promise<void> {
  const { server, options } = context;
  const { name, path } = await chosenItem(context);
  const printer = new LogPrinter();
  const whole = new Map<string, RunLog>();
  function take(run: RunLog): void {
    if (!options.json) printer.print(run);
    else if (options.follow) printJson(run);
    else whole.set(run.id, { ...run, lines: (whole.get(run.id)?.lines ?? []).concat(run.lines) });
  }

  await untilQuit(async (signal) => {
    for await (const run of pieces(server, path, options.follow ?? false, signal)) take(run);
    if (signal.aborted) return;
    if (options.json && !options.follow) printJson({ runs: [...whole.values()] });
    if (!options.json && printer.isEmpty) printError(`${name} has had no run.`);
  });
}

/** Each line once and in order. Following goes on across lost connections, until the item is finished. */
async function* pieces(
  server: Server,
  path: string,
  follows: boolean,
  signal: AbortSignal,
): AsyncGenerator<RunLog> {
  let query = "";
  let isConnected = true;
  while (!signal.aborted) {
    try {
      const page = await server.call<Logs>("GET", `${path}/logs${query}`, { signal });
      isConnected = true;
      yield* page.runs;
      query = `?after=${page.next}`;
      if (page.hasMore) continue;
      if (!follows || page.isFinished) return;
    } catch (error) {
      if (signal.aborted) return;
      if (!follows || !query || !isPassing(error)) throw error;
      if (isConnected) printError("The connection is lost. Reconnecting…");
      isConnected = false;
    }
    await sleep(POLL_MS, undefined, { signal }).catch(() => {});
  }
}
