import type { ASKED_COOKIE } from "@checkweigh/api";

/** Next does not tell a layout which page it is for, so the proxy does. */
export const PATH_HEADER = "x-checkweigh-path";

/** The type ties it to the name that sign-in reads, without bringing the server's code to the browser. */
const NAME: typeof ASKED_COOKIE = "checkweigh-asked";

/** Remembers the page for an hour, which leaves time to fetch a login link. Sign-in checks it before it follows it. */
export function askedCookie(page: string): string {
  return `${NAME}=${encodeURIComponent(page)}; Path=/; Max-Age=3600; SameSite=Lax`;
}
