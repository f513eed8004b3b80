import { createHash, randomBytes } from "node:crypto";
import { findLogin } from "../accounts/users";
import type { Reply } from "../http/exchange";
import { html } from "../http/pages";
import type { OAuthClient } from "../state/records";
import { found, Refusal } from "../state/refusal";
import { changeSettings, settingsOf, type Scope } from "../state/scope";
import { Codes } from "./codes";
import { button, redirect, type Fields } from "./forms";

const TOKEN_LIFETIME_MS = 8 * 3_600_000;

export function registerOAuthClient(scope: Scope, callbackUrls: string[]): OAuthClient {
  const [id, secret] = [`Iv23${randomBytes(8).toString("hex")}`, randomBytes(20).toString("hex")];
  const oauthClient = { id, secret, callbackUrls };
  changeSettings(scope, { oauthClient });
  return oauthClient;
}

/** The OAuth web flow. There are no passwords: the page offers every user. */
export class OAuth {
  private readonly codes = new Codes<{ login: string; challenge: string | undefined }>(600_000);

  authorize(scope: Scope, fields: Fields, isPost: boolean): Reply {
    const { oauthClient } = settingsOf(scope);
    const { callbackUrls } = found(oauthClient?.id === fields.client_id ? oauthClient : undefined);
    const { redirect_uri: back = callbackUrls[0] ?? "", state, user, code_challenge: challenge } = fields;
    if (!callbackUrls.includes(back))
      throw new Refusal(400, "The redirect_uri is not associated with this application.");
    if (!isPost) {
      const users = scope.db.users.all().map(({ login }) => button(`Continue as ${login}`, { user: login }));
      return html("Sign in to GitHub", users.join("") + button("Cancel", {}));
    }
    if (!user) return redirect(back, { error: "access_denied", state });
    return redirect(back, {
      code: this.codes.issue({ login: found(findLogin(scope, user)), challenge }),
      state,
    });
  }

  /** Like GitHub, it gives a refusal the status 200. */
  accessToken(scope: Scope, fields: Fields, wantsJson: boolean): Reply {
    const body = this.grant(scope, fields);
    return { status: 200, body: wantsJson ? body : Buffer.from(String(new URLSearchParams(body))) };
  }

  private grant(scope: Scope, fields: Fields): Record<string, string> {
    const { oauthClient: client } = settingsOf(scope);
    if (!client || client.id !== fields.client_id || client.secret !== fields.client_secret)
      return { error: "incorrect_client_credentials" };
    const consent = this.codes.spend(fields.code ?? "");
    const proof = createHash("sha256")
      .update(fields.code_verifier ?? "")
      .digest("base64url");
    if (!consent || (consent.challenge ?? proof) !== proof) return { error: "bad_verification_code" };
    const token = `ghu_${randomBytes(18).toString("hex")}`;
    scope.db.tokens.set(token, { token, login: consent.login, expiresAt: Date.now() + TOKEN_LIFETIME_MS });
    return { access_token: token, token_type: "bearer", scope: "" };
  }
}
