import type { Role } from "@checkweigh/domain";
import { Refused, type ForgeKind } from "@checkweigh/engine";
import type { AuthTables } from "./tables";
import { ADMIN, ensurePerson, personNamed, type Person } from "./people";

interface AccountRow {
  id: string;
  userId: string;
}

const model = "account";
/** The stored spelling for either forge, since a database serves only one. */
const providerId = "github";
const ofForge = { field: "providerId", value: providerId };

const LOGINS = {
  github: { pattern: /^[a-z\d][\w-]{0,38}$/i, rule: "A GitHub login is 1 to 39 letters, digits or dashes." },
  gitea: {
    pattern: /^[a-z\d][\w.-]{0,38}$/i,
    rule: "A Gitea login here is 1 to 39 letters, digits, dots or dashes.",
  },
};

/** Stands in for the account's id until its first sign-in. */
const unclaimed = (login: string): string => `login:${login.toLowerCase()}`;

/** Lets the forge's account with that login sign in as the person of that name. `role` is only for a new one. */
export async function allowForgeLogin(
  tables: AuthTables,
  forge: ForgeKind,
  login: string,
  role: Role,
): Promise<Person> {
  const { pattern, rule } = LOGINS[forge];
  if (!pattern.test(login)) throw new Refused(`${rule} Copy it from the person's profile.`);
  if (login.toLowerCase() === ADMIN)
    throw new Refused(`The built-in ${ADMIN} signs in only with a login link.`);
  const person = (await personNamed(tables, login)) ?? (await ensurePerson(tables, login, role));
  const where = [ofForge, { field: "userId", value: person.id }];
  if (!(await tables.adapter.findOne({ model, where })))
    await tables.adapter.create({
      model,
      data: { providerId, userId: person.id, accountId: unclaimed(login) },
    });
  return person;
}

/** The first sign-in binds the account's id, so that whoever takes over a login later does not get in. */
export async function allowedUser(
  { adapter }: AuthTables,
  account: { id: string; login: string },
): Promise<string | null> {
  const find = (value: string): Promise<AccountRow | null> =>
    adapter.findOne<AccountRow>({ model, where: [ofForge, { field: "accountId", value }] });
  const bound = await find(account.id);
  if (bound) return bound.userId;
  const listed = await find(unclaimed(account.login));
  if (listed)
    await adapter.update({
      model,
      where: [{ field: "id", value: listed.id }],
      update: { accountId: account.id },
    });
  return listed?.userId ?? null;
}

export async function usersWithForgeLogin({ adapter }: AuthTables): Promise<Set<string>> {
  const rows = await adapter.findMany<AccountRow>({ model, where: [ofForge], limit: 10_000 });
  return new Set(rows.map(({ userId }) => userId));
}
