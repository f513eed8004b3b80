import { createHash } from "node:crypto";
import { FORGE_NAMES, Refused, Unavailable, type ForgeKind } from "@checkweigh/engine";
import type { BetterAuthPlugin, GenericEndpointContext } from "better-auth";
import { createAuthEndpoint } from "better-auth/api";
import { expireCookie } from "better-auth/cookies";
import { z } from "zod";
import type { AuthOptions } from "./options";
import { allowedUser } from "./forge-logins";
import { randomSecret } from "./secrets";
import { signedOutBecause, startSession } from "./sign-in";

export const startPath = (kind: string): string => `/api/auth/${kind}`;
export const callbackPath = (kind: string): string => `/api/auth/callback/${kind}`;

const FLOW_SECONDS = 600;

const Callback = z.object({ code: z.string().max(200).catch(""), state: z.string().catch("") });

/**
 * better-auth's own GitHub provider knows only github.com, signs strangers up and keeps their tokens.
 * The state and the PKCE verifier wait in a signed cookie, so starting a sign-in writes nothing.
 */
export function forgeSignInPlugin(options: AuthOptions, kind: ForgeKind): BetterAuthPlugin {
  const { forge, store } = options;
  const redirectUri = new URL(callbackPath(kind), options.url).href;
  const cookieOf = ({ context }: GenericEndpointContext) =>
    context.createAuthCookie(`${kind}_flow`, { maxAge: FLOW_SECONDS });
  const currentClient = async () => {
    const client = await forge?.client();
    return forge?.kind() === kind ? client : null;
  };

  async function finish(
    context: GenericEndpointContext,
    { code, state }: z.infer<typeof Callback>,
  ): Promise<string> {
    const client = await currentClient();
    if (!forge || !client) return signedOutBecause("off");
    const flow = await context.getSignedCookie(cookieOf(context).name, context.context.secret);
    const [expected, verifier] = flow ? flow.split(" ") : [];
    if (!verifier || state !== expected) return signedOutBecause("stale");
    expireCookie(context, cookieOf(context));
    if (!code) return signedOutBecause("cancelled");

    const account = await forge.signIn.whoSignedIn(client, { redirectUri, code, verifier });
    const userId = await allowedUser(context.context, account);
    const landing =
      userId && (await startSession(context, options, userId, `${FORGE_NAMES[kind]}, as ${account.login}`));
    if (landing) return landing;
    await store.audit({
      actor: account.login,
      kind: "signIn",
      text: `Refused: this ${FORGE_NAMES[kind]} account is not listed`,
    });
    return signedOutBecause("unlisted");
  }

  return {
    id: `${kind}-sign-in`,
    endpoints: {
      [`${kind}Start`]: createAuthEndpoint(`/${kind}`, { method: "GET" }, async (context) => {
        const client = await currentClient();
        if (!forge || !client) throw context.redirect(signedOutBecause("off"));
        const [state, verifier] = [randomSecret(), randomSecret()];
        const { name, attributes } = cookieOf(context);
        await context.setSignedCookie(name, `${state} ${verifier}`, context.context.secret, attributes);
        const challenge = createHash("sha256").update(verifier).digest("base64url");
        throw context.redirect(forge.signIn.authorizeUrl(client, { redirectUri, state, challenge }));
      }),
      [`${kind}Finish`]: createAuthEndpoint(
        `/callback/${kind}`,
        { method: "GET", query: Callback },
        async (context) => {
          throw context.redirect(await finish(context, context.query).catch(explain));
        },
      ),
    },
  };
}

function explain(error: unknown): string {
  if (error instanceof Refused) return signedOutBecause("refused");
  if (error instanceof Unavailable) return signedOutBecause("unreachable");
  throw error;
}
