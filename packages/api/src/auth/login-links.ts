import { DAY } from "@checkweigh/domain";
import type { BetterAuthPlugin } from "better-auth";
import { createAuthEndpoint } from "better-auth/api";
import { setSessionCookie } from "better-auth/cookies";
import { z } from "zod";
import type { AuthTables } from "./better-auth";
import { hashSecret, randomSecret } from "./secrets";

export const LOGIN_PATH = "/api/auth/login";

const identifierOf = (token: string): string => `login-link:${hashSecret(token)}`;

/** Works once, within a day. */
export async function createLoginLink(tables: AuthTables, url: string, userId: string): Promise<string> {
  const token = randomSecret();
  await tables.internalAdapter.createVerificationValue({
    identifier: identifierOf(token),
    value: userId,
    expiresAt: new Date(Date.now() + DAY),
  });
  return new URL(`${LOGIN_PATH}?token=${token}`, url).href;
}

export const loginLinkPlugin = {
  id: "login-link",
  endpoints: {
    openLoginLink: createAuthEndpoint(
      "/login",
      { method: "GET", query: z.object({ token: z.string().catch("") }) },
      async (context) => {
        const tables = context.context.internalAdapter;
        const link = await tables.consumeVerificationValue(identifierOf(context.query.token));
        const user = link && link.expiresAt > new Date() ? await tables.findUserById(link.value) : null;
        if (!user) throw context.redirect("/signed-out?link=spent");
        await setSessionCookie(context, { user, session: await tables.createSession(user.id) });
        throw context.redirect("/");
      },
    ),
  },
} satisfies BetterAuthPlugin;
