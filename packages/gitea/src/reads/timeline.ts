import type { TimelineEntry } from "@checkweigh/domain";
import { z } from "zod";
import { isDraftTitle, titled } from "../drafts";
import { listOf } from "../http/reply";
import { IssueData, Label, Time, User } from "../http/shapes";
import type { Look } from "./source";

const MOST_ENTRIES = 100;
const EMPTY_PAGES_AT_END = 3;

const Event = z.object({
  id: z.number(),
  type: z.string(),
  user: User.nullish(),
  created_at: Time,
  body: z.string(),
  label: Label.nullish(),
  assignee: User.nullish(),
  removed_assignee: z.boolean(),
  old_title: z.string(),
  new_title: z.string(),
  ref_issue: IssueData.nullish(),
  review_id: z.number(),
});
export type Event = z.infer<typeof Event>;

/**
 * Asked for without a page, Gitea 1.25 gives the whole timeline, and Forgejo its first page. Pages have no total, and
 * what we may not see is taken out of each afterwards, so one in the middle can be short or empty.
 */
export async function readEvents({ api }: Look, number: number): Promise<Event[]> {
  // A mention of this issue in a comment that has since been deleted is listed as null.
  const read = async (query: string): Promise<Event[]> =>
    (await api.get(`/issues/${number}/timeline?${query}`, listOf(Event.nullable()))).filter(
      (event) => event !== null,
    );
  const unpaged = await read("limit=1");
  if (unpaged.length > 1) return unpaged;
  const events: Event[] = [];
  for (let page = 1, empty = 0; empty < EMPTY_PAGES_AT_END; page++) {
    const fresh = (await read(`limit=50&page=${page}`)).filter(
      ({ id }) => !events.some((event) => event.id === id),
    );
    events.push(...fresh);
    empty = fresh.length > 0 ? 0 : empty + 1;
  }
  return events;
}

export function toTimeline({ people }: Look, events: Event[], isPull: boolean): TimelineEntry[] {
  const entries = events.flatMap((event) =>
    meaningsOf(event, isPull).map(([kind, subject = null]) => ({
      id: `${event.id}-${kind}`,
      kind,
      subject,
      actor: people.of(event.user),
      at: event.created_at,
    })),
  );
  return entries.slice(-MOST_ENTRIES);
}

type Meaning = [TimelineEntry["kind"], subject?: string];

function meaningsOf(event: Event, isPull: boolean): Meaning[] {
  switch (event.type) {
    case "label":
      return event.label ? [[event.body === "1" ? "labeled" : "unlabeled", event.label.name]] : [];
    case "assignees":
      return [[event.removed_assignee ? "unassigned" : "assigned", event.assignee?.login]];
    case "close":
    case "merge_pull":
      return [["closed"]];
    case "reopen":
      return [["reopened"]];
    case "delete_branch":
      return [["branchDeleted"]];
    case "change_title":
      return isPull ? retitled(event) : [["renamed", event.old_title]];
    default:
      return [];
  }
}

/** One change of a pull request's title can both rename it and make it a draft. */
function retitled({ old_title, new_title }: Event): Meaning[] {
  const meanings: Meaning[] = [];
  const before = titled(old_title, false);
  if (before !== titled(new_title, false)) meanings.push(["renamed", before]);
  if (isDraftTitle(old_title) !== isDraftTitle(new_title))
    meanings.push([isDraftTitle(new_title) ? "convertedToDraft" : "markedReady"]);
  return meanings;
}
