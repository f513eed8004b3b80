import type { Key } from "node:readline";
import { choiceOf } from "../arguments";
import type { Entry } from "../server/replies";
import { nameOf } from "../terminal/tables";
import { plain } from "../terminal/text";
import type { InboxRow } from "./inbox-rows";

/** An answer that is being written. It keeps the entry as it was shown, whatever the inbox does meanwhile. */
export interface Draft {
  entry: Entry;
  verb: string;
  text: string;
  isSending: boolean;
}

/** What the keys read and change. */
export interface Deciding {
  entries: Entry[];
  /** Those on the screen, from `nextRows`. */
  inbox: InboxRow[];
  /** An entry's id and never a row's number, and only a key moves it. */
  focus: string | null;
  draft: Draft | null;
  /** How the last key or answer went. */
  message: string;
}

const LETTERS: Record<string, string> = { approve: "a", reject: "r" };

function choicesOf({ verbs }: Entry): { key: string; verb: string }[] {
  const numbered = verbs.filter((verb) => !LETTERS[verb]);
  return verbs.map((verb) => ({ key: LETTERS[verb] ?? String(numbered.indexOf(verb) + 1), verb }));
}

const focusedRow = ({ inbox, focus }: Deciding): InboxRow | undefined =>
  inbox.find(({ entry }) => entry.id === focus);

/** Takes one key. Returns what is left for the caller to do. */
export function press(scene: Deciding, key: Key, room: number): "send" | "quit" | null {
  if (key.ctrl && key.name === "c") return "quit";
  if (scene.draft) return write(scene, scene.draft, key);
  scene.message = "";
  if (key.sequence === "q") return "quit";
  if (key.name === "down" || key.sequence === "j") move(scene, 1, room);
  else if (key.name === "up" || key.sequence === "k") move(scene, -1, room);
  else {
    const row = focusedRow(scene);
    const verb = row && choicesOf(row.entry).find((choice) => choice.key === key.sequence)?.verb;
    if (verb && row.leftAt === null) scene.draft = { entry: row.entry, verb, text: "", isSending: false };
    else if (verb) scene.message = "Nothing was sent.";
  }
  return null;
}

/** Pasted text can only go into an answer, where a line end is a space. */
export function paste({ draft }: Deciding, text: string): void {
  if (draft && !draft.isSending) draft.text += plain(text);
}

function write(scene: Deciding, draft: Draft, { name, sequence = "" }: Key): "send" | null {
  if (draft.isSending) return null;
  if (name === "return" || name === "enter") {
    draft.isSending = true;
    return "send";
  }
  if (name === "escape") Object.assign(scene, { draft: null, message: "" });
  else if (name === "backspace") draft.text = draft.text.replace(/.$/u, "");
  else if (plain(sequence) === sequence) draft.text += sequence;
  return null;
}

/** To the next entry on the screen. Past the last, the rows turn to the entries that did not fit. */
function move(scene: Deciding, step: 1 | -1, room: number): void {
  const inOrder = <One>(list: One[]): One[] => (step === 1 ? list : list.toReversed());
  const rows = inOrder(scene.inbox);
  const here = rows.findIndex(({ entry }) => entry.id === scene.focus);
  const next = rows.slice(here + 1).find(({ leftAt }) => leftAt === null);
  if (next) {
    scene.focus = next.entry.id;
    return;
  }
  const entries = inOrder(scene.entries);
  const isShown = ({ id }: Entry): boolean => rows.some(({ entry }) => entry.id === id);
  const later = entries.slice(entries.findLastIndex(isShown) + 1);
  const page = (later.length > 0 ? later : entries).slice(0, room);
  if (!entries.every(isShown)) scene.inbox = inOrder(page).map((entry) => ({ entry, leftAt: null }));
  scene.focus = page[0]?.id ?? scene.focus;
}

const describe = (entry: Entry): string =>
  [entry.id, entry.risk && `(${entry.risk})`, nameOf(entry), entry.title].filter(Boolean).join(" ");

/** The entry in focus or the answer to it, and what the keys do. */
export function keyLines(scene: Deciding, columns: number): string[] {
  const { draft, message } = scene;
  if (draft) {
    const { entry, verb, text, isSending } = draft;
    const label = verb === "answer" ? "Answer" : "Reason";
    return [
      `${choiceOf(verb)} ${describe(entry)}`,
      entry.summary,
      `${label}: ${[...text].slice(-Math.max(1, columns - 12)).join("")}▏`,
      isSending ? "Sending…" : message || "Enter sends · Esc cancels",
    ];
  }
  const row = focusedRow(scene);
  if (!row) return ["↑↓ picks an entry to decide · q quits", message];
  if (row.leftAt !== null) return [`${row.entry.id} has left the inbox · ↑↓ picks another`, message];
  const choices = choicesOf(row.entry).map(({ key, verb }) => `${key} ${choiceOf(verb)}`);
  return [describe(row.entry), row.entry.summary, [...choices, "↑↓ moves"].join(" · "), message];
}
