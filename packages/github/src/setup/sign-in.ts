import { Refused, Unavailable, type ForgeSignIn } from "@checkweigh/engine";
import { fetchOutbound } from "@checkweigh/outbound";
import { z } from "zod";
import { Asker } from "./ask";
import { webUrlOf } from "./web-url";

const Grant = z.object({ access_token: z.string().optional(), error: z.string().optional() });

export function createGitHubSignIn(apiUrl: string): ForgeSignIn {
  const oauth = `${webUrlOf(apiUrl)}/login/oauth`;
  return {
    authorizeUrl(client, { redirectUri, state, challenge }) {
      // No scope is asked for: a login and an id are public.
      const query = new URLSearchParams({
        client_id: client.id,
        redirect_uri: redirectUri,
        state,
        code_challenge: challenge,
        code_challenge_method: "S256",
      });
      return `${oauth}/authorize?${query}`;
    },

    async whoSignedIn(client, { redirectUri, code, verifier }) {
      const grant = await post(`${oauth}/access_token`, {
        client_id: client.id,
        client_secret: client.secret,
        redirect_uri: redirectUri,
        code,
        code_verifier: verifier,
      });
      const explain = (why: string): string => `GitHub refused the sign-in: ${why}.`;
      // GitHub gives a refusal the status 200 too.
      if (!grant.access_token) throw new Refused(explain(grant.error ?? "no reason given"));
      const asker = new Asker(apiUrl, grant.access_token, explain);
      const { id, login } = await asker.one("GET", "/user", z.object({ id: z.number(), login: z.string() }));
      return { id: String(id), login };
    },
  };
}

async function post(url: string, fields: Record<string, string>): Promise<z.infer<typeof Grant>> {
  try {
    const response = await fetchOutbound(url, {
      method: "POST",
      headers: { accept: "application/json", "user-agent": "checkweigh" },
      body: new URLSearchParams(fields),
      redirect: "error",
      signal: AbortSignal.timeout(20_000),
    });
    return Grant.parse(await response.json());
  } catch {
    throw new Unavailable(`Could not reach GitHub at ${new URL(url).origin}.`);
  }
}
