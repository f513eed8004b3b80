import type { Entry, LogEvent, Status } from "../server/replies";
import { itemTable, nameOf, pauses, unfinishedFirst } from "../terminal/tables";
import { fit, table } from "../terminal/text";

export interface Scene {
  status: Status;
  entries: Entry[];
  events: LogEvent[];
  isConnected: boolean;
}

export function eventCells({ stream, actor, summary }: LogEvent): string[] {
  const subject = stream.replace(/^train:(.+):(\d+)$/, "$1 train $2").replace(/^\w+:(.+):(\d+)$/, "$1#$2");
  return [subject, actor.kind === "person" ? `${summary} [${actor.name}]` : summary];
}

/** One screen: the inbox, then the items, and the latest events in the rows that are left. */
export function frameOf(
  { status, entries, events, isConnected }: Scene,
  rows: number,
  columns: number,
): string[] {
  const working = status.agents.filter(({ state }) => state === "working").length;
  const headline = `Checkweigh · ${working} of ${status.agents.length} agents working · ${entries.length} in the inbox`;
  const share = (part: number): number => Math.max(1, Math.floor(rows * part) - 2);
  const section = (lines: string[]): string[] => (lines.length > 1 ? ["", ...lines] : []);

  const asked = entries
    .slice(0, share(0.25))
    .map((entry) => [entry.id, entry.kind, nameOf(entry), entry.summary]);
  const top = [
    `${headline} · ${isConnected ? "Ctrl-C quits" : "reconnecting…"}`,
    ...pauses(status),
    ...section(table([["INBOX", "KIND", "ITEM", "SUMMARY"], ...asked])),
    ...section(itemTable(unfinishedFirst(status.items).slice(0, share(0.45)))),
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
