import type { ItemKey } from "./key";

/** The item's page on the dashboard. */
export function itemUrl(dashboardUrl: string, { repo, kind, number }: ItemKey): string {
  return `${dashboardUrl.replace(/\/$/, "")}/${kind}s/${repo}/${number}`;
}
