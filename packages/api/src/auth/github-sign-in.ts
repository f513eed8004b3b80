import { createHash } from "node:crypto";
import { Refused, Unavailable } from "@checkweigh/engine";
import type { BetterAuthPlugin, GenericEndpointContext } from "better-auth";
import { createAuthEndpoint } from "better-auth/api";
import { expireCookie } from "better-auth/cookies";
import { z } from "zod";
import type { AuthOptions } from "./options";
import { allowedUser } from "./github-logins";
import { randomSecret } from "./secrets";
import { signedOutBecause, startSession } from "./sign-in";

export const GITHUB_PATH = "/api/auth/github";
export const CALLBACK_PATH = "/api/auth/callback/github";

const FLOW_SECONDS = 600;

const Callback = z.object({ code: z.string().max(200).catch(""), state: z.string().catch("") });

/**
 * better-auth's own GitHub provider knows only github.com, signs strangers up and keeps their tokens.
 * The state and the PKCE verifier wait in a signed cookie, so starting a sign-in writes nothing.
 */
export function gitHubSignInPlugin(options: AuthOptions): BetterAuthPlugin {
  const { github, store } = options;
  const redirectUri = new URL(CALLBACK_PATH, options.url).href;
  const cookieOf = ({ context }: GenericEndpointContext) =>
    context.createAuthCookie("github_flow", { maxAge: FLOW_SECONDS });

  async function finish(
    context: GenericEndpointContext,
    { code, state }: z.infer<typeof Callback>,
  ): Promise<string> {
    const client = await github?.client();
    if (!github || !client) return signedOutBecause("off");
    const flow = await context.getSignedCookie(cookieOf(context).name, context.context.secret);
    const [expected, verifier] = flow ? flow.split(" ") : [];
    if (!verifier || state !== expected) return signedOutBecause("stale");
    expireCookie(context, cookieOf(context));
    if (!code) return signedOutBecause("cancelled");

    const account = await github.whoSignedIn(client, { redirectUri, code, verifier });
    const userId = await allowedUser(context.context, account);
    const landing = userId && (await startSession(context, options, userId, `GitHub, as ${account.login}`));
    if (landing) return landing;
    await store.audit({
      actor: account.login,
      kind: "signIn",
      text: "Refused: this GitHub account is not listed",
    });
    return signedOutBecause("unlisted");
  }

  return {
    id: "github-sign-in",
    endpoints: {
      startGitHubSignIn: createAuthEndpoint("/github", { method: "GET" }, async (context) => {
        const client = await github?.client();
        if (!github || !client) throw context.redirect(signedOutBecause("off"));
        const [state, verifier] = [randomSecret(), randomSecret()];
        const { name, attributes } = cookieOf(context);
        await context.setSignedCookie(name, `${state} ${verifier}`, context.context.secret, attributes);
        const challenge = createHash("sha256").update(verifier).digest("base64url");
        throw context.redirect(github.authorizeUrl(client, { redirectUri, state, challenge }));
      }),
      finishGitHubSignIn: createAuthEndpoint(
        "/callback/github",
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
