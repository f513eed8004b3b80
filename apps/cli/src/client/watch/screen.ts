import type { Entry, Status } from "../server/replies";
import type { Server } from "../server/server";
import type { Follower } from "./follow";
import { frameOf, inboxRoom, type Scene } from "./frame";
import { nextRows } from "./inbox-rows";
import { listenToKeys } from "./keyboard";

const ENTER = "\x1b[?1049h\x1b[?25l";
const LEAVE = "\x1b[?25h\x1b[?1049l";
const REFRESH_MS = 250;
/** The row of an entry that has left comes free with no event to say so. */
const REDRAW_MS = 5000;
const KEPT = 200;

/** Takes over the terminal until the signal aborts. Events say when to read the status and the inbox again. */
export function openScreen(server: Server, status: Status, signal: AbortSignal, quit: () => void): Follower {
  const { stdin, stdout } = process;
  const scene: Scene = {
    status,
    entries: [],
    inbox: [],
    events: [],
    isConnected: true,
    hasKeys: Boolean(stdin.isTTY),
    focus: null,
    draft: null,
    message: "",
  };
  const room = (): number => inboxRoom(stdout.rows || 24);
  let isStale = true;
  let isReading = false;

  function draw(): void {
    if (signal.aborted) return;
    scene.inbox = nextRows(scene.inbox, scene.entries, room(), Date.now());
    const lines = frameOf(scene, stdout.rows || 24, stdout.columns || 80);
    const bold = (line: string, index: number): string =>
      index === 0 || lines[index - 1] === "" ? `\x1b[1m${line}\x1b[22m` : line;
    stdout.write(`\x1b[H${lines.map(bold).join("\x1b[K\n")}\x1b[J`);
  }

  async function refresh(): Promise<void> {
    if (!isStale || isReading) return;
    [isStale, isReading] = [false, true];
    try {
      scene.status = await server.call<Status>("GET", `/status?limit=${KEPT}`);
      scene.entries = (await server.call<{ entries: Entry[] }>("GET", "/inbox")).entries;
    } catch {
      isStale = true;
    }
    isReading = false;
    draw();
  }

  const timers = [setInterval(() => void refresh(), REFRESH_MS), setInterval(draw, REDRAW_MS)];
  stdout.on("resize", draw).write(ENTER);
  if (scene.hasKeys) listenToKeys(server, { scene, room, draw, quit }, signal);
  void refresh();
  signal.addEventListener("abort", () => {
    timers.forEach(clearInterval);
    stdout.off("resize", draw).write(LEAVE);
  });

  return {
    onEvent(event) {
      if (scene.events.push(event) > KEPT) scene.events.shift();
      isStale = true;
    },
    onConnection(isConnected) {
      scene.isConnected = isConnected;
      isStale = true;
    },
  };
}
