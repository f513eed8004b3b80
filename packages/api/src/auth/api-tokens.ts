import { hasRole, MINUTE, type Instant, type Role } from "@checkweigh/domain";
import type { BetterAuthPlugin } from "better-auth";
import type { AuthTables } from "./tables";
import { findPerson, readRole, type Person } from "./people";
import { hashSecret, randomSecret } from "./secrets";

interface TokenRow {
  id: string;
  name: string;
  hash: string;
  role: string;
  userId: string;
  createdAt: Date;
  lastUsedAt?: Date | null;
  revokedAt?: Date | null;
}

export interface ApiToken {
  id: string;
  name: string;
  role: Role;
  userId: string;
  createdAt: Instant;
  lastUsedAt: Instant | null;
}

const model = "apiToken";

export const TOKEN_PREFIX = "cw_";

export const apiTokenTable = {
  id: "api-token",
  schema: {
    [model]: {
      fields: {
        name: { type: "string" },
        hash: { type: "string", unique: true },
        role: { type: "string" },
        userId: { type: "string" },
        createdAt: { type: "date" },
        lastUsedAt: { type: "date", required: false },
        revokedAt: { type: "date", required: false },
      },
    },
  },
} satisfies BetterAuthPlugin;

/** Returns the token, of which only the hash is kept. */
export async function createToken(
  { adapter }: AuthTables,
  fields: { name: string; role: Role; userId: string },
  token = TOKEN_PREFIX + randomSecret(),
): Promise<string> {
  await adapter.create({ model, data: { ...fields, hash: hashSecret(token), createdAt: new Date() } });
  return token;
}

export function findToken({ adapter }: AuthTables, token: string): Promise<TokenRow | null> {
  return adapter.findOne<TokenRow>({ model, where: [{ field: "hash", value: hashSecret(token) }] });
}

/** A token acts as its owner, with the lower of its own role and theirs. */
export async function bearerOf(tables: AuthTables, token: string): Promise<Person | null> {
  const row = await findToken(tables, token);
  const owner = row && !row.revokedAt ? await findPerson(tables, row.userId) : null;
  if (!row || !owner) return null;
  if (Date.now() - (row.lastUsedAt?.getTime() ?? 0) > MINUTE) await stamp(tables, row.id, "lastUsedAt");
  return { ...owner, role: lowerRole(readRole(row.role), owner.role) };
}

export function lowerRole(a: Role, b: Role): Role {
  return hasRole(a, b) ? b : a;
}

/** Those that still work, newest first. */
export async function listTokens({ adapter }: AuthTables): Promise<ApiToken[]> {
  const rows = await adapter.findMany<TokenRow>({
    model,
    where: [{ field: "revokedAt", value: null }],
    sortBy: { field: "createdAt", direction: "desc" },
    limit: 10_000,
  });
  return rows.map(({ id, name, role, userId, createdAt, lastUsedAt }) => ({
    id,
    name,
    role: readRole(role),
    userId,
    createdAt: createdAt.toISOString(),
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
  }));
}

export function revokeToken(tables: AuthTables, id: string): Promise<void> {
  return stamp(tables, id, "revokedAt");
}

async function stamp({ adapter }: AuthTables, id: string, field: "lastUsedAt" | "revokedAt"): Promise<void> {
  await adapter.updateMany({ model, where: [{ field: "id", value: id }], update: { [field]: new Date() } });
}
