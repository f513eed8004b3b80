import type { Database } from "../state/database";
import type { Token } from "../state/records";
import { Refusal } from "../state/refusal";
import { settingsOf } from "../state/scope";
import { verifyJwt } from "./app";

export interface Caller {
  login: string;
  token: string;
  isJwt: boolean;
  lacks?: Token["lacks"];
}

export function authenticate(db: Database, authorization: string | undefined): Caller {
  const token = tokenIn(authorization ?? "");
  if (!token) throw unauthorized("Requires authentication");
  if (token.split(".").length === 3)
    return { login: verifyJwt(settingsOf({ db }).app, token).login, token, isJwt: true };
  const known = db.tokens.get(token);
  if (!known || (known.expiresAt ?? Infinity) <= Date.now()) throw unauthorized("Bad credentials");
  return { login: known.login, token, isJwt: false, lacks: known.lacks };
}

function tokenIn(authorization: string): string | undefined {
  const [scheme = "", value = ""] = authorization.trim().split(/\s+/);
  if (scheme.toLowerCase() !== "basic") return value;
  const [user, password] = Buffer.from(value, "base64").toString().split(":");
  return password || user;
}

function unauthorized(message: string): Refusal {
  return new Refusal(401, message, undefined, { "www-authenticate": 'Basic realm="GitHub"' });
}
