import type { Role } from "@checkweigh/domain";
import { Refused } from "@checkweigh/engine";
import type { AuthTables } from "./tables";
import { ADMIN, ensurePerson, type Person } from "./people";

interface AccountRow {
  id: string;
  userId: string;
}

const model = "account";
const providerId = "github";
const ofGitHub = { field: "providerId", value: providerId };

/** Stands in for the account's id until its first sign-in. */
const unclaimed = (login: string): string => `login:${login.toLowerCase()}`;

/** Adds the person or sets their role, and lets the GitHub account with that login sign in as them. */
export async function allowGitHubLogin(tables: AuthTables, login: string, role: Role): Promise<Person> {
  if (!/^[a-z\d][\w-]{0,38}$/i.test(login))
    throw new Refused(
      "A GitHub login is 1 to 39 letters, digits or dashes. Copy it from the person's profile.",
    );
  if (login.toLowerCase() === ADMIN)
    throw new Refused(`The built-in ${ADMIN} signs in only with a login link.`);
  const person = await ensurePerson(tables, login, role);
  const where = [ofGitHub, { field: "userId", value: person.id }];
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
  github: { id: string; login: string },
): Promise<string | null> {
  const find = (value: string): Promise<AccountRow | null> =>
    adapter.findOne<AccountRow>({ model, where: [ofGitHub, { field: "accountId", value }] });
  const bound = await find(github.id);
  if (bound) return bound.userId;
  const listed = await find(unclaimed(github.login));
  if (listed)
    await adapter.update({
      model,
      where: [{ field: "id", value: listed.id }],
      update: { accountId: github.id },
    });
  return listed?.userId ?? null;
}

export async function usersWithGitHub({ adapter }: AuthTables): Promise<Set<string>> {
  const rows = await adapter.findMany<AccountRow>({ model, where: [ofGitHub], limit: 10_000 });
  return new Set(rows.map(({ userId }) => userId));
}
