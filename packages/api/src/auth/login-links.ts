import { DAY } from "@checkweigh/domain";
import type { BetterAuthPlugin } from "better-auth";
import { createAuthEndpoint, getSessionFromCtx } from "better-auth/api";
import { z } from "zod";
import type { AuthOptions } from "./options";
import { findPerson, type Person } from "./people";
import type { AuthTables } from "./tables";
import { hashSecret, randomSecret } from "./secrets";
import { signedOutBecause, startSession } from "./sign-in";

export const LINK_PATH = "/login";

const PREFIX = "login-link:";
const identifierOf = (token: string): string => PREFIX + hashSecret(token);

/** Works once, within a day. */
export async function createLoginLink(tables: AuthTables, url: string, userId: string): Promise<string> {
  const token = randomSecret();
  await tables.internalAdapter.createVerificationValue({
    identifier: identifierOf(token),
    value: userId,
    expiresAt: new Date(Date.now() + DAY),
  });
  return new URL(`${LINK_PATH}?token=${token}`, url).href;
}

export async function revokeLoginLinks({ adapter }: AuthTables, userId: string): Promise<void> {
  await adapter.deleteMany({
    model: "verification",
    where: [
      { field: "value", value: userId },
      { field: "identifier", operator: "starts_with", value: PREFIX },
    ],
  });
}

/** Whom the link would sign in; null if it would not work. Asking does not spend it. */
export async function personOfLink(tables: AuthTables, token: string): Promise<Person | null> {
  const link = await tables.internalAdapter.findVerificationValue(identifierOf(token));
  return link && link.expiresAt > new Date() ? findPerson(tables, link.value) : null;
}

export function loginLinkPlugin(options: AuthOptions): BetterAuthPlugin {
  const spendLoginLink = createAuthEndpoint(
    "/login",
    { method: "POST", body: z.object({ token: z.string(), switches: z.boolean() }) },
    async (context) => {
      const { token, switches } = context.body;
      const tables = context.context;
      const [current, invited] = await Promise.all([getSessionFromCtx(context), personOfLink(tables, token)]);
      const leaving = current && invited && current.user.id !== invited.id ? current : null;
      if (leaving && !switches) throw context.redirect(`/switch-person?${new URLSearchParams({ token })}`);

      const link = await tables.internalAdapter.consumeVerificationValue(identifierOf(token));
      if (!link || link.expiresAt <= new Date()) throw context.redirect(signedOutBecause("spent"));
      if (leaving) {
        await tables.internalAdapter.deleteSession(leaving.session.token);
        const text = `Signed out, to use the login link of ${invited?.name}`;
        await options.store.audit({ actor: leaving.user.name, kind: "signIn", text });
      }
      const landing = await startSession(context, options, link.value, "a login link");
      throw context.redirect(landing ?? signedOutBecause("spent"));
    },
  );
  return { id: "login-link", endpoints: { spendLoginLink } };
}
