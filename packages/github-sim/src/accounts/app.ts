import { generateKeyPairSync, randomBytes, verify } from "node:crypto";
import { z } from "zod";
import type { App } from "../state/records";
import { Refusal } from "../state/refusal";
import { changeSettings, settingsOf, type Scope } from "../state/scope";
import { installationView, repoSummary } from "../views/app";
import { announce } from "../webhooks/announce";

const Claims = z.object({ iss: z.coerce.string(), iat: z.number(), exp: z.number() });
const MAX_JWT_SECONDS = 600;

/** A key takes about 200 ms to make, so the simulators of one process share the key of their ready-made App. */
let sharedKey: string | undefined;

function newKey(): string {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  return String(privateKey.export({ type: "pkcs1", format: "pem" }));
}

export function newApp({ db }: Scope, login: string, privateKey = newKey()): App {
  return { id: db.nextId(), login, privateKey };
}

export function ensureApp(scope: Scope): App {
  const existing = settingsOf(scope).app;
  if (existing) return existing;
  const app = newApp(scope, "checkweigh[bot]", (sharedKey ??= newKey()));
  changeSettings(scope, { app });
  installApp(scope);
  return app;
}

/** The one installation covers every repository. Installing again gives it a new id. */
export function installApp(scope: Scope): void {
  if (settingsOf(scope).installationId) return;
  changeSettings(scope, { installationId: scope.db.nextId() });
  announceInstallation(scope, "created");
}

export function uninstallApp(scope: Scope): void {
  if (!settingsOf(scope).installationId) return;
  announceInstallation(scope, "deleted");
  changeSettings(scope, { installationId: undefined });
  expireInstallationTokens(scope);
}

export function expireInstallationTokens({ db }: Scope, before = Infinity): void {
  for (const { token, expiresAt } of db.tokens.all())
    if (token.startsWith("ghs_") && expiresAt && expiresAt < before) db.tokens.delete(token);
}

export function issueInstallationToken(scope: Scope): { token: string; expiresAt: number } {
  const app = ensureApp(scope);
  const token = `ghs_${app.id}_${randomBytes(48).toString("hex")}`;
  const expiresAt = Date.now() + 3_600_000;
  expireInstallationTokens(scope, Date.now());
  scope.db.tokens.set(token, { token, login: app.login, expiresAt });
  return { token, expiresAt };
}

export function verifyJwt(app: App | undefined, jwt: string): App {
  const [header = "", payload = "", signature = ""] = jwt.split(".");
  const signed =
    app &&
    verify(
      "RSA-SHA256",
      Buffer.from(`${header}.${payload}`),
      app.privateKey,
      Buffer.from(signature, "base64url"),
    );
  const claims = signed
    ? Claims.safeParse(JSON.parse(Buffer.from(payload, "base64url").toString())).data
    : undefined;
  if (!app || claims?.iss !== String(app.id)) throw new Refusal(401, "A JSON web token could not be decoded");
  const now = Date.now() / 1000;
  if (claims.iat > now + 1)
    throw new Refusal(
      401,
      "'Issued at' claim ('iat') must be an Integer representing the time that the assertion was issued",
    );
  if (claims.exp <= now)
    throw new Refusal(
      401,
      "'Expiration time' claim ('exp') must be a numeric value representing the future time at which the assertion expires",
    );
  if (claims.exp > now + MAX_JWT_SECONDS + 1)
    throw new Refusal(401, "'Expiration time' claim ('exp') is too far in the future");
  return app;
}

function announceInstallation(scope: Scope, action: string): void {
  announce(scope, "installation", null, () => ({
    action,
    installation: installationView(scope),
    repositories: scope.db.repos.all().map(repoSummary),
  }));
}
