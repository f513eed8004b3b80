import { createHmac } from "node:crypto";
import type { Role } from "@checkweigh/domain";
import { createToken, findToken, TOKEN_PREFIX } from "./api-tokens";
import { createBetterAuth } from "./better-auth";
import type { AuthOptions } from "./options";
import type { AuthTables } from "./tables";
import { createLoginLink } from "./login-links";
import { ADMIN, ensurePerson, personNamed } from "./people";

/** A new login link for the admin, and their API token, which is the same at every start until it is revoked. */
export async function bootstrapAdmin(options: AuthOptions): Promise<{ loginUrl: string; apiToken: string }> {
  const tables = await createBetterAuth(options).tables();
  const admin = await ensurePerson(tables, ADMIN, "admin");
  return {
    loginUrl: await createLoginLink(tables, options.url, admin.id),
    apiToken: await ensureStartToken(tables, options.secret, admin.id),
  };
}

/** A login link for the admin, or for the person named, who is added with that role if they are new. */
export async function mintLoginLink(
  options: AuthOptions,
  { name, role }: { name: string; role: Role } = { name: ADMIN, role: "admin" },
): Promise<string> {
  const tables = await createBetterAuth(options).tables();
  const person = (await personNamed(tables, name)) ?? (await ensurePerson(tables, name, role));
  const text = `Made a login link for ${person.name}, as ${person.role}`;
  await options.store.audit({ actor: "command line", kind: "people", text });
  return createLoginLink(tables, options.url, person.id);
}

/** It is derived from the secret, so it can be printed again although only its hash is stored. */
async function ensureStartToken(tables: AuthTables, secret: string, userId: string): Promise<string> {
  for (let generation = 0; ; generation++) {
    const token =
      TOKEN_PREFIX + createHmac("sha256", secret).update(`start-token:${generation}`).digest("base64url");
    const known = await findToken(tables, token);
    if (!known) return createToken(tables, { name: "Made at start", role: "admin", userId }, token);
    if (!known.revokedAt) return token;
  }
}
