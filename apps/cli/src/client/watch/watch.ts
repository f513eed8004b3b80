import { UsageError } from "../../usage-error";
import type { Context } from "../commands/context";
import type { Status } from "../server/replies";
import { printError } from "../terminal/text";
import { untilQuit } from "../terminal/until-quit";
import { follow, type Follower } from "./follow";
import { eventCells } from "./frame";
import { openScreen } from "./screen";

export async function watch({ server, options, show }: Context): Promise<void> {
  if (options.after !== undefined && !/^\d{1,15}$/.test(options.after)) {
    throw new UsageError(
      `--after "${options.after}" is not a cursor. Give a whole number, 0 for the whole log.`,
    );
  }
  const status = await server.call<Status>("GET", "/status?limit=1");
  await untilQuit((signal, quit) => {
    const isLive = process.stdout.isTTY && !options.json && process.env.TERM !== "dumb";
    const follower = isLive ? openScreen(server, status, signal, quit) : lineByLine(show);
    return follow(server, Number(options.after ?? status.cursor), follower, signal);
  });
}

function lineByLine(show: Context["show"]): Follower {
  let wasConnected = true;
  return {
    onEvent: (event) => show(event, () => [[event.at, ...eventCells(event)].join("  ")]),
    onConnection(isConnected) {
      if (isConnected !== wasConnected)
        printError(isConnected ? "Connected again." : "The connection is lost. Reconnecting…");
      wasConnected = isConnected;
    },
  };
}
