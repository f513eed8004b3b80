import { DAY } from "@checkweigh/domain";
import type { BetterAuthPlugin } from "better-auth";
import { createAuthEndpoint } from "better-auth/api";
import { z } from "zod";
import type { AuthOptions } from "./options";
import type { AuthTables } from "./tables";
import { hashSecret, randomSecret } from "./secrets";
import { signedOutBecause, startSession } from "./sign-in";

export const LINK_PATH = "/login";

const identifierOf = (token: string): string => `login-link:${hashSecret(token)}`;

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

export function loginLinkPlugin(options: AuthOptions): BetterAuthPlugin {
  const spendLoginLink = createAuthEndpoint(
    "/login",
    { method: "POST", body: z.object({ token: z.string() }) },
    async (context) => {
      const link = await context.context.internalAdapter.consumeVerificationValue(
        identifierOf(context.body.token),
      );
      const isGood = link && link.expiresAt > new Date();
      const landing = isGood ? await startSession(context, options, link.value, "a login link") : null;
      throw context.redirect(landing ?? signedOutBecause("spent"));
    },
  );
  return { id: "login-link", endpoints: { spendLoginLink } };
}
