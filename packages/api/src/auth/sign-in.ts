import type { GenericEndpointContext } from "better-auth";
import { setSessionCookie } from "better-auth/cookies";
import { ASKED_COOKIE, askedPage } from "./asked-page";
import type { AuthOptions } from "./options";
import { personOf } from "./people";

/** What /signed-out explains. */
export type SignInFailure =
  "spent" | "unlisted" | "stale" | "cancelled" | "refused" | "unreachable" | "off" | "limit";

export const SIGN_OUT_PATH = "/api/auth/sign-out";
export const SIGNED_OUT_PATH = "/signed-out";

export function signedOutBecause(failure: SignInFailure): string {
  return `${SIGNED_OUT_PATH}?because=${failure}`;
}

/** Starts a session and returns where to go next; null if the person has been removed. */
export async function startSession(
  context: GenericEndpointContext,
  { store, needsSetup }: AuthOptions,
  userId: string,
  means: string,
): Promise<string | null> {
  const tables = context.context.internalAdapter;
  const user = await tables.findUserById(userId);
  if (!user) return null;
  await store.audit({ actor: user.name, kind: "signIn", text: `Signed in with ${means}` });
  await setSessionCookie(context, { user, session: await tables.createSession(user.id) });
  const asked = context.getCookie(ASKED_COOKIE);
  if (asked) context.setCookie(ASKED_COOKIE, "", { path: "/", maxAge: 0 });
  const page = askedPage(asked) ?? "/";
  return page === "/" && personOf(user).role === "admin" && (await needsSetup?.()) ? "/setup" : page;
}
