import { createHmac } from "node:crypto";
import { clip } from "@checkweigh/domain";
import type { Notice, Notification, Notifier, Settings } from "@checkweigh/engine";
import { fetchOutbound } from "@checkweigh/outbound";

type Targets = Pick<Settings, "CHECKWEIGH_SLACK_URL" | "CHECKWEIGH_NOTIFY_URL" | "CHECKWEIGH_NOTIFY_SECRET">;

const TIMEOUT_MS = 10_000;
const MAX_SLACK_LINES = 20;

/** An answer that trying again cannot change is reported and the notification dropped, so that it holds up no others. */
export function createNotifier(targets: Targets, onDropped: (error: Error) => void): Notifier {
  const {
    CHECKWEIGH_SLACK_URL: slack,
    CHECKWEIGH_NOTIFY_URL: generic,
    CHECKWEIGH_NOTIFY_SECRET: secret = "",
  } = targets;
  /** Who has had which notices of a notification that another receiver has yet to take. */
  const progress = { needsPerson: new Set<string>(), digest: new Set<string>() };

  async function deliver(
    name: string,
    url: string,
    all: Notification,
    request: (fresh: Notification) => RequestInit,
  ): Promise<void> {
    const delivered = progress[all.type];
    const fresh = {
      ...all,
      notices: all.notices.filter(({ id }) => !delivered.has(`${name} ${id}`)),
    } as Notification;
    if (fresh.notices.length === 0) return;
    // A webhook's URL is a secret, so no error names it.
    const response = await fetchOutbound(url, {
      ...request(fresh),
      method: "POST",
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(() => {
      throw new Error(`${name} cannot be reached.`);
    });
    await response.body?.cancel();
    const error = new Error(`${name} answered ${response.status}.`);
    if (response.status >= 500 || response.status === 429 || response.status === 408) throw error;
    if (!response.ok) onDropped(error);
    for (const { id } of fresh.notices) delivered.add(`${name} ${id}`);
  }

  return async (notification) => {
    const results = await Promise.allSettled([
      slack &&
        deliver("CHECKWEIGH_SLACK_URL", slack, notification, (fresh) =>
          json({ text: slackText(fresh), unfurl_links: false }),
        ),
      generic &&
        deliver("CHECKWEIGH_NOTIFY_URL", generic, notification, (fresh) =>
          signed({ ...fresh, sentAt: new Date().toISOString() }, secret),
        ),
    ]);
    for (const result of results) if (result.status === "rejected") throw result.reason;
    progress[notification.type].clear();
  };
}

function json(payload: object): { body: string; headers: Record<string, string> } {
  return { body: JSON.stringify(payload), headers: { "content-type": "application/json" } };
}

function signed(payload: object, secret: string): RequestInit {
  const { body, headers } = json(payload);
  return {
    body,
    headers: {
      ...headers,
      "x-checkweigh-signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
    },
  };
}

/** Slack reads `<…>` as a link or a mention. */
function escaped(text: string): string {
  return text.replace(/\s+/g, " ").replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function slackText({ type, notices }: Notification): string {
  const line = ({ repo, issue, title, summary, url }: Notice): string =>
    `• <${url}|${escaped(`${repo ?? "Checkweigh"}${issue ? `#${issue}` : ""} ${clip(title ?? "", 80)}`.trim())}>: ${escaped(summary)}`;
  const more = notices.length - MAX_SLACK_LINES;
  return [
    type === "digest" ? `Checkweigh ran ${notices.length} low-risk steps:` : "Checkweigh needs a person:",
    ...notices.slice(0, MAX_SLACK_LINES).map(line),
    ...(more > 0 ? [`and ${more} more`] : []),
  ].join("\n");
}
