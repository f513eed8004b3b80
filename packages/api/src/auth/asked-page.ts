/** Holds the page that a signed-out browser asked for. Anyone may have written it. */
export const ASKED_COOKIE = "checkweigh-asked";

const BASE = "http://dashboard.invalid";
const NOT_A_SCREEN = /^\/(\/|(api|login|signed-out|switch-person)(\/|$))/;

/** The path, if it is that of one of the dashboard's screens. No other is followed after a sign-in. */
export function askedPage(given: unknown): string | null {
  const url = typeof given === "string" && given.startsWith("/") ? URL.parse(given, BASE) : null;
  if (url?.origin !== BASE || NOT_A_SCREEN.test(url.pathname)) return null;
  return url.pathname + url.search + url.hash;
}
