import type { Entry, LogEvent, Status } from "../server/replies";
import { itemTable, nameOf, pauses, unfinishedFirst } from "../terminal/tables";
import { fit, table } from "../terminal/text";
import type { InboxRow } from "./inbox-rows";

export interface Scene {
  status: Status;
  entries: Entry[];
  /** Those on the screen, from `nextRows`. */
  inbox: InboxRow[];
  events: LogEvent[];
  isConnected: boolean;
}

export function eventCells({ stream, actor, summary }: LogEvent): string[] {
  const subject = stream.replace(/^train:(.+):(\d+)$/, "$1 train $2").replace(/^\w+:(.+):(\d+)$/, "$1#$2");
  return [subject, actor.kind === "person" ? `${summary} [${actor.name}]` : summary];
}

const share = (rows: number, part: number): number => Math.max(1, Math.floor(rows * part) - 2);

/** How many entries fit a screen of this many rows. */
export const inboxRoom = (rows: number): number => share(rows, 0.25);

/** One screen: the inbox, then the items, and the latest events in the rows that are left. */
export function frameOf(
  { status, entries, inbox, events, isConnected }: Scene,
  rows: number,
  columns: number,
): string[] {
  const working = status.agents.filter(({ state }) => state === "working").length;
  const headline = `Checkweigh · ${working} of ${status.agents.length} agents working · ${entries.length} in the inbox`;
  const section = (lines: string[]): string[] => (lines.length > 1 ? ["", ...lines] : []);

  const asked = inbox.map(({ entry, leftAt }) =>
    leftAt === null
      ? [entry.id, entry.kind, nameOf(entry), entry.summary]
      : [entry.id, "gone", nameOf(entry), `Decided or stale: ${entry.summary}`],
  );
  const unseen = entries.length - inbox.filter(({ leftAt }) => leftAt === null).length;
  const top = [
    `${headline} · ${isConnected ? "Ctrl-C quits" : "reconnecting…"}`,
    ...section(table([["INBOX", "KIND", "ITEM", "SUMMARY"], ...asked])),
    ...(unseen > 0 ? [`and ${unseen} more, which \`checkweigh inbox\` lists`] : []),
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
