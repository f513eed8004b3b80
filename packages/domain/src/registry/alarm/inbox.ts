import type { InboxRow } from "../../item/projection";
import { hashOf } from "../../words/hash";
import { forgeNumberOf, parseItemId } from "../kinds";
import { alarmKey, ALARMS, type Alarm, type Alarms, type AlarmSource } from "./state";

/** Of one repository's items. The last entry counts the rest. */
const MOST_ITEM_ENTRIES = 3;

export function headlineOf(source: AlarmSource): string {
  switch (source.about) {
    case "poll":
      return `Polling ${source.repo} keeps failing, so changes there may go unseen.`;
    case "item":
      return "Checkweigh cannot work on it, and keeps trying.";
    case "chore":
      return `The worker cannot ${source.name}, and keeps trying.`;
    case "disk":
      return `The disk of ${source.host} is ${source.level === "full" ? "full" : "nearly full"}.`;
    case "worker":
      return "No worker is running.";
  }
}

/** The alarms that people are told of, each with its inbox entry. */
export function shownAlarms(alarms: Alarms): { alarm: Alarm; entry: InboxRow }[] {
  const all = Object.values(alarms)
    .filter(({ isRaised }) => isRaised)
    .map((alarm) => ({ alarm, entry: entryOf(alarm) }));
  const items = all.filter(({ alarm }) => alarm.source.about === "item");
  const shown = all.filter(({ alarm }) => alarm.source.about !== "item");

  for (const repo of new Set(items.map(({ entry }) => entry.repo ?? ""))) {
    // In an outage of GitHub every item fails as the poll does, and the poll's entry speaks for them.
    if (alarms[alarmKey({ about: "poll", repo })]?.isRaised) continue;
    const failing = items.filter(({ entry }) => entry.repo === repo);
    const others = failing.length - MOST_ITEM_ENTRIES;
    const last = failing[MOST_ITEM_ENTRIES - 1];
    if (last && others > 0) last.entry.summary += ` Other items of ${repo} that fail too: ${others}.`;
    shown.push(...failing.slice(0, MOST_ITEM_ENTRIES));
  }
  return shown;
}

/** Null for a trouble that is not one repository's. */
export function repoOfAlarm(source: AlarmSource): string | null {
  if (source.about === "item") return parseItemId(source.item).repo;
  return source.about === "poll" ? source.repo : null;
}

function entryOf({ source, cause, since }: Alarm): InboxRow {
  const item = source.about === "item" ? parseItemId(source.item) : null;
  return {
    id: hashOf([alarmKey(source), since]).slice(0, 12),
    stream: ALARMS,
    kind: "stuck",
    repo: repoOfAlarm(source),
    issue: item ? forgeNumberOf(item) : null,
    risk: null,
    step: null,
    summary: `${headlineOf(source)} ${cause}`,
    verbs: ["retry"],
    since,
  };
}
