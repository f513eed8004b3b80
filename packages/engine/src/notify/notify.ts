import {
  clip,
  forgeNumberOf,
  itemStream,
  itemUrl,
  parseItemId,
  type InboxRow,
  type Risk,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { readableStates } from "../log/readable";
import type { Queries } from "../ports/queries";

export interface Notice {
  /** The same again if a notification is delivered twice. */
  id: string;
  repo: string | null;
  issue: number | null;
  title: string | null;
  risk: Risk | null;
  summary: string;
  /** Where it is decided, or its receipt is. */
  url: string;
}

export type Notification =
  | { type: "needsPerson"; notices: (Notice & { kind: InboxRow["kind"] })[] }
  | { type: "digest"; notices: Notice[] };

/** Throws if it was not delivered, and is then asked again. */
export type Notifier = (notification: Notification) => Promise<void>;

type NotifyingEngine = Engine & { store: Queries };

const MAX_SUMMARY = 500;

/** Tells of each new inbox entry that is still open. */
export async function notifyPeople({ store, settings }: NotifyingEngine, notifier: Notifier): Promise<void> {
  await store.relay(async (ids) => {
    const notices = (await store.inbox())
      .filter(({ id }) => ids.includes(id))
      .map(({ id, kind, repo, issue, title, risk, summary }) => ({
        ...{ id, kind, repo, issue, title, risk },
        summary: clip(summary, MAX_SUMMARY),
        url: `${settings.CHECKWEIGH_URL.replace(/\/$/, "")}/#${id}`,
      }));
    if (notices.length > 0) await notifier({ type: "needsPerson", notices });
  }, "inbox");
}

/** Tells of the Low plans that have run since the last digest. */
export async function sendDigest({ store, settings }: NotifyingEngine, notifier: Notifier): Promise<void> {
  await store.relay(async (ids) => {
    const notices: Notice[] = [];
    for (const id of ids) {
      const row = await store.step(id);
      if (!row) continue;
      const key = parseItemId(row.item);
      const title = (await readableStates(store, itemStream, [row.item]))[0]?.title ?? null;
      const issue = forgeNumberOf(key);
      notices.push({
        id,
        repo: key.repo,
        issue,
        title,
        risk: row.risk,
        summary: row.step.plan.summary,
        url: itemUrl(settings.CHECKWEIGH_URL, key),
      });
    }
    if (notices.length > 0) await notifier({ type: "digest", notices });
  }, "digest");
}
