import { emitKeypressEvents, type Key } from "node:readline";
import { choiceOf } from "../arguments";
import type { Server } from "../server/server";
import { nameOf } from "../terminal/tables";
import { paste, press, type Deciding, type Draft } from "./keys";

/** The terminal then brackets pasted text, so that it is not taken for keys. */
const MARK_PASTES = "\x1b[?2004h";
const UNMARK_PASTES = "\x1b[?2004l";

interface Screen {
  scene: Deciding;
  /** How many entries fit. */
  room(): number;
  draw(): void;
  quit(): void;
}

/** Reads keys until the signal aborts, and sends the answers that they make. */
export function listenToKeys(server: Server, screen: Screen, signal: AbortSignal): void {
  const { stdin, stdout } = process;
  const { scene } = screen;
  let isPasting = false;

  async function send(draft: Draft): Promise<void> {
    const { entry, verb, text } = draft;
    try {
      const body = { verb, text: text.trim() || undefined };
      await server.call("POST", `/inbox/${encodeURIComponent(entry.id)}/answer`, { body });
      scene.draft = null;
      scene.entries = scene.entries.filter(({ id }) => id !== entry.id);
      scene.message = `Sent ${choiceOf(verb)} for ${nameOf(entry)}: ${entry.summary}`;
    } catch (error) {
      // The draft stays, so that its text is not lost.
      draft.isSending = false;
      scene.message = `Esc cancels · ${(error as Error).message}`;
    }
    screen.draw();
  }

  function onKey(_: unknown, key: Key): void {
    if (key.name === "paste-start" || key.name === "paste-end") isPasting = key.name === "paste-start";
    else if (isPasting) paste(scene, key.sequence ?? "");
    else {
      const effect = press(scene, key, screen.room());
      if (effect === "quit") screen.quit();
      if (effect === "send" && scene.draft) void send(scene.draft);
    }
    if (!isPasting) screen.draw();
  }

  emitKeypressEvents(stdin);
  stdin.setRawMode(true).on("keypress", onKey).resume();
  stdout.write(MARK_PASTES);
  signal.addEventListener("abort", () => {
    stdin.off("keypress", onKey).setRawMode(false).pause();
    stdout.write(UNMARK_PASTES);
  });
}
