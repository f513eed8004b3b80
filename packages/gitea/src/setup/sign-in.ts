import { AccessLost, Refused, Unavailable, type ForgeSignIn } from "@checkweigh/engine";
import { fetchOutbound } from "@checkweigh/outbound";
import { z } from "zod";
import { Client } from "../http/client";

const Grant = z.union([z.object({ access_token: z.string() }), z.object({ error: z.string() })]);
const User = z.object({ id: z.number(), login: z.string() });

export function createGiteaSignIn(url: string): ForgeSignIn {
  async function grantFor(fields: Record<string, string>): Promise<string> {
    const grant = await fetchOutbound(`${url}/login/oauth/access_token`, {
      method: "POST",
      body: new URLSearchParams({ grant_type: "authorization_code", ...fields }),
      redirect: "error",
      signal: AbortSignal.timeout(20_000),
    })
      .then(async (response) => Grant.parse(await response.json()))
      .catch(() => {
        throw new Unavailable(`Could not reach Gitea at ${url}.`);
      });
    if ("error" in grant) throw new Refused(`Gitea refused the sign-in: ${grant.error}.`);
    return grant.access_token;
  }

  return {
    authorizeUrl(client, flow) {
      const address = new URL(`${url}/login/oauth/authorize`);
      address.search = new URLSearchParams({
        response_type: "code",
        // With no scope, Gitea would grant all that the person may do.
        scope: "read:user",
        client_id: client.id,
        redirect_uri: flow.redirectUri,
        state: flow.state,
        code_challenge_method: "S256",
        code_challenge: flow.challenge,
      }).toString();
      return address.href;
    },

    async whoSignedIn(client, flow) {
      const token = await grantFor({
        code: flow.code,
        code_verifier: flow.verifier,
        redirect_uri: flow.redirectUri,
        client_id: client.id,
        client_secret: client.secret,
      });
      const user = await new Client(url, () => token).get("/user", User).catch((error: unknown) => {
        throw error instanceof AccessLost ? new Refused("Gitea refused the token of the sign-in.") : error;
      });
      return { id: String(user.id), login: user.login };
    },
  };
}
