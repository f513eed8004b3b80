import { ROLES, type Role } from "@checkweigh/domain";
import { Refused } from "@checkweigh/engine";
import { z } from "zod";
import { allowGitHubLogin, usersWithGitHub } from "../auth/github-logins";
import { createLoginLink } from "../auth/login-links";
import { ADMIN, ensurePerson, findPerson, listPeople, removePerson, type Person } from "../auth/people";
import { Id, text } from "./inputs";
import { found, procedure, type Context } from "./procedure";

type Acting = Context & { person: Person };

const Grant = z.object({ name: text(100).transform((name) => name.replace(/^@/, "")), role: z.enum(ROLES) });

/** Part of the settings router. */
export const peopleProcedures = {
  people: procedure("admin").query(async ({ ctx }) => {
    const tables = await ctx.auth.tables();
    const [people, withGitHub] = await Promise.all([listPeople(tables), usersWithGitHub(tables)]);
    return people.map((person) => ({
      ...person,
      hasGitHub: withGitHub.has(person.id),
      isRemovable: person.id !== ctx.person.id && person.name.toLowerCase() !== ADMIN,
    }));
  }),

  createLoginLink: procedure("admin")
    .input(Grant)
    .mutation(async ({ ctx, input: { name, role } }) => {
      refuseOwnRole(ctx, name, role);
      const tables = await ctx.auth.tables();
      const person = await ensurePerson(tables, name, role);
      await note(ctx, `Made a login link for ${person.name}, as ${role}`);
      return createLoginLink(tables, ctx.settings.CHECKWEIGH_URL, person.id);
    }),

  allowGitHubLogin: procedure("admin")
    .input(Grant)
    .mutation(async ({ ctx, input: { name, role } }) => {
      refuseOwnRole(ctx, name, role);
      const person = await allowGitHubLogin(await ctx.auth.tables(), name, role);
      await note(ctx, `Let ${person.name} sign in with GitHub, as ${role}`);
    }),

  setRole: procedure("admin")
    .input(z.object({ id: Id, role: z.enum(ROLES) }))
    .mutation(async ({ ctx, input: { id, role } }) => {
      const tables = await ctx.auth.tables();
      const person = found(await findPerson(tables, id), "such person");
      refuseOwnRole(ctx, person.name, role);
      await ensurePerson(tables, person.name, role);
      await note(ctx, `Changed the role of ${person.name} from ${person.role} to ${role}`);
    }),

  removePerson: procedure("admin")
    .input(z.object({ id: Id }))
    .mutation(async ({ ctx, input: { id } }) => {
      if (id === ctx.person.id) throw new Refused("You cannot remove yourself. Ask another admin.");
      const tables = await ctx.auth.tables();
      const person = await findPerson(tables, id);
      await removePerson(tables, id);
      if (person) await note(ctx, `Removed ${person.name}`);
    }),
};

function refuseOwnRole({ person }: Acting, name: string, role: Role): void {
  if (name.toLowerCase() === person.name.toLowerCase() && role !== person.role)
    throw new Refused("You cannot change your own role. Ask another admin.");
}

function note({ store, person }: Acting, what: string): Promise<void> {
  return store.audit({ actor: person.name, kind: "people", text: what });
}
