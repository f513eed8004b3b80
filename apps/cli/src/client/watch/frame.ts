import type { LogEvent, Status } from "../server/replies";
import { itemTable, nameOf, pauses, unfinishedFirst } from "../terminal/tables";
import { fit, table } from "../terminal/text";
import { keyLines, type Deciding } from "./keys";

export interface Scene extends Deciding {
  status: Status;
  /** Standard input is a terminal too. */
  hasKeys: boolean;
  events: LogEvent[];
  isConnected: boolean;
}

export function eventCells({ stream, actor, summary }: LogEvent): string[] {
  const subject = stream
    .replace(/^(train|revert):(.+):(\d+)$/, "$2 $1 $3")
    .replace(/^\w+:(.+):(\d+)$/, "$1#$2");
  return [subject, actor.kind === "person" ? `${summary} [${actor.name}]` : summary];
}

const share = (rows: number, part: number): number => Math.max(1, Math.floor(rows * part) - 2);

/** How many entries fit a screen of this many rows. */
export const inboxRoom = (rows: number): number => share(rows, 0.25);

/** One screen: the inbox, then the items, and the latest events in the rows that are left. */
export function frameOf(scene: Scene, rows: number, columns: number): string[] {
  const { status, entries, inbox, events, isConnected, hasKeys, focus } = scene;
  const working = status.agents.filter(({ state }) => state === "working").length;
  const headline = `Checkweigh · ${working} of ${status.agents.length} agents working · ${entries.length} in the inbox`;
  const section = (lines: string[]): string[] => (lines.length > 1 ? ["", ...lines] : []);

  const asked = inbox.map(({ entry, leftAt }) =>
    leftAt === null
      ? [
          entry.id,
          entry.kind,
          nameOf(entry),
          entry.proof ? `[${entry.proof}] ${entry.summary}` : entry.summary,
        ]
      : [entry.id, "gone", nameOf(entry), `Decided or stale: ${entry.summary}`],
  );
  const marked = (line: string, row: number): string =>
    hasKeys ? `${inbox[row - 1]?.entry.id === focus ? ">" : " "} ${line}` : line;
  const keys = hasKeys && (inbox.length > 0 || scene.draft) ? keyLines(scene, columns).filter(Boolean) : [];
  const unseen = entries.length - inbox.filter(({ leftAt }) => leftAt === null).length;
  const top = [
    `${headline} · ${isConnected ? "Ctrl-C quits" : "reconnecting…"}`,
    ...section(table([["INBOX", "KIND", "ITEM", "SUMMARY"], ...asked]).map(marked)),
    ...(unseen > 0
      ? [`and ${unseen} more, which ${hasKeys ? "↓ leads to" : "`checkweigh inbox` lists"}`]
      : []),
    ...(keys.length > 0 ? ["", ...keys] : []),
    // Below the inbox, whose rows would otherwise move when a pause begins or ends.
    ...pauses(status),
    ...section(itemTable(unfinishedFirst(status.items).slice(0, share(rows, 0.45)))),
  ];
  const latest = events.slice(Math.max(0, events.length - (rows - top.length - 2)));
  const happened = latest.map((event) => [
    new Date(event.at).toTimeString().slice(0, 8),
    ...eventCells(event),
  ]);
  return [...top, ...section(table([["TIME", "ITEM", "EVENT"], ...happened]))]
    .slice(0, rows)
    .map((line) => fit(line, columns - 1));
}
