import { ROLES } from "@checkweigh/domain";
import { FORGE_NAMES, Refused } from "@checkweigh/engine";
import { z } from "zod";
import { allowForgeLogin, usersWithForgeLogin } from "../auth/forge-logins";
import { createLoginLink, revokeLoginLinks } from "../auth/login-links";
import {
  ADMIN,
  ensurePerson,
  findPerson,
  listPeople,
  personNamed,
  removePerson,
  type Person,
} from "../auth/people";
import { Id, text } from "./inputs";
import { once } from "./once";
import { found, procedure, type Context } from "./procedure";

type Acting = Context & { person: Person };

const Grant = z.object({ name: text(100).transform((name) => name.replace(/^@/, "")), role: z.enum(ROLES) });

/** Part of the settings router. */
export const peopleProcedures = {
  people: procedure("admin").query(async ({ ctx }) => {
    const tables = await ctx.auth.tables();
    const [people, withLogin] = await Promise.all([listPeople(tables), usersWithForgeLogin(tables)]);
    return people.map((person) => ({
      ...person,
      hasForgeLogin: withLogin.has(person.id),
      isRemovable: person.id !== ctx.person.id && person.name.toLowerCase() !== ADMIN,
    }));
  }),

  /** For a new person only: a link for a known name would carry another role than the form shows. */
  createLoginLink: procedure("admin")
    .input(Grant)
    .mutation((call) =>
      once(call, async () => {
        const { ctx, input } = call;
        const tables = await ctx.auth.tables();
        const known = await personNamed(tables, input.name);
        if (known)
          throw new Refused(
            `${known.name} is listed already, as ${known.role}. Use “New login link” on their row, or pick another name.`,
          );
        return linkFor(ctx, await ensurePerson(tables, input.name, input.role));
      }),
    ),

  newLoginLink: procedure("admin")
    .input(z.object({ id: Id }))
    .mutation(async (call) => {
      const person = found(await findPerson(await call.ctx.auth.tables(), call.input.id), "such person");
      return once(call, () => linkFor(call.ctx, person));
    }),

  /** A known person keeps their role, which the reply gives. */
  allowForgeLogin: procedure("admin")
    .input(Grant)
    .mutation((call) =>
      once(call, async () => {
        const { ctx, input } = call;
        const { forge } = ctx.settings;
        const { name, role } = await allowForgeLogin(await ctx.auth.tables(), forge, input.name, input.role);
        await note(ctx, `Let ${name} sign in with ${FORGE_NAMES[forge]}, as ${role}`);
        return { name, role };
      }),
    ),

  setRole: procedure("admin")
    .input(z.object({ id: Id, role: z.enum(ROLES) }))
    .mutation(async ({ ctx, input: { id, role } }) => {
      const tables = await ctx.auth.tables();
      const person = found(await findPerson(tables, id), "such person");
      if (role === person.role) return;
      if (id === ctx.person.id) throw new Refused("You cannot change your own role. Ask another admin.");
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

async function linkFor(ctx: Acting, { id, name, role }: Person): Promise<string> {
  await note(ctx, `Made a login link for ${name}, as ${role}`);
  const tables = await ctx.auth.tables();
  // An admin may be replacing a link that went to the wrong place.
  await revokeLoginLinks(tables, id);
  return createLoginLink(tables, ctx.settings.CHECKWEIGH_URL, id);
}

function note({ store, person }: Acting, what: string): Promise<void> {
  return store.audit({ actor: person.name, kind: "people", text: what });
}
