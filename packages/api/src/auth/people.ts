import { ROLES, type Role } from "@checkweigh/domain";
import { Refused } from "@checkweigh/engine";
import type { AuthTables } from "./tables";

export interface Person {
  id: string;
  name: string;
  role: Role;
}

interface UserRow {
  id: string;
  name: string;
  role?: string | null;
}

/** The person whom the link printed at start signs in. */
export const ADMIN = "admin";

/** A role that this version does not know grants the least. */
export function readRole(role: string | null | undefined): Role {
  return ROLES.find((known) => known === role) ?? "viewer";
}

export function personOf({ id, name, role }: UserRow): Person {
  return { id, name, role: readRole(role) };
}

const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}\p{Join_Control} .'’_-]{0,59}$/u;

const tidy = (name: string): string => name.normalize("NFKC").trim().replace(/\s+/g, " ");

/** better-auth keys its users by address. Nothing is ever sent to this one. */
const emailOf = (name: string): string => `${encodeURIComponent(name.toLowerCase())}@checkweigh.invalid`;

/** In any letter case. */
export async function personNamed(tables: AuthTables, givenName: string): Promise<Person | null> {
  const name = tidy(givenName);
  if (!NAME.test(name)) return null;
  const where = [{ field: "email", value: emailOf(name) }];
  const user = await tables.adapter.findOne<UserRow>({ model: "user", where });
  return user && personOf(user);
}

/** Adds the person, or gives the one of that name (in any letter case) this role. */
export async function ensurePerson(tables: AuthTables, givenName: string, role: Role): Promise<Person> {
  const name = tidy(givenName);
  if (!NAME.test(name)) {
    throw new Refused(
      "A name begins with a letter or a digit, and has up to 60 letters, digits, spaces, dots, dashes, underscores or apostrophes.",
    );
  }
  if (name.toLowerCase() === ADMIN && role !== "admin") {
    throw new Refused(`The name ${ADMIN} always has the admin role. Pick another name.`);
  }
  const email = emailOf(name);
  const where = [{ field: "email", value: email }];
  const known = await tables.adapter.findOne<UserRow>({ model: "user", where });
  if (known) {
    await tables.adapter.update({ model: "user", where, update: { role } });
    return personOf({ ...known, role });
  }
  const data = { name, email, role, emailVerified: true };
  return personOf(await tables.adapter.create<typeof data, UserRow>({ model: "user", data }));
}

export async function findPerson(tables: AuthTables, id: string): Promise<Person | null> {
  const user = await tables.adapter.findOne<UserRow>({ model: "user", where: [{ field: "id", value: id }] });
  return user && personOf(user);
}

export async function listPeople(tables: AuthTables): Promise<Person[]> {
  const sortBy = { field: "name", direction: "asc" } as const;
  return (await tables.adapter.findMany<UserRow>({ model: "user", sortBy, limit: 10_000 })).map(personOf);
}

/** Their sessions, unused links and API tokens stop working. */
export async function removePerson(tables: AuthTables, id: string): Promise<void> {
  const person = await findPerson(tables, id);
  if (!person) return;
  if (person.name.toLowerCase() === ADMIN) throw new Refused(`The built-in ${ADMIN} cannot be removed.`);
  await tables.adapter.deleteMany({ model: "apiToken", where: [{ field: "userId", value: id }] });
  await tables.internalAdapter.deleteUser(id);
}
