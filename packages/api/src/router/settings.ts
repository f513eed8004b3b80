import { ROLES } from "@checkweigh/domain";
import { Refused } from "@checkweigh/engine";
import { z } from "zod";
import { createToken, listTokens, revokeToken } from "../auth/api-tokens";
import { createLoginLink } from "../auth/login-links";
import { ADMIN, ensurePerson, listPeople, removePerson } from "../auth/people";
import { Id, text } from "./inputs";
import { found, procedure, router } from "./procedure";

const SecretName = z
  .string()
  .trim()
  .regex(/^[A-Za-z_]\w{0,99}$/, "must be a variable's name, such as NPM_TOKEN");

export const settings = router({
  tokens: procedure("admin").query(async ({ ctx }) => {
    const tables = await ctx.auth.tables();
    const [tokens, people] = await Promise.all([listTokens(tables), listPeople(tables)]);
    return tokens.map((token) => ({
      ...token,
      owner: people.find(({ id }) => id === token.userId)?.name ?? null,
    }));
  }),

  createToken: procedure("admin")
    .input(z.object({ name: text(100).min(1, "say what the token is for"), role: z.enum(ROLES) }))
    .mutation(async ({ ctx, input }) =>
      createToken(await ctx.auth.tables(), { ...input, userId: ctx.person.id }),
    ),

  revokeToken: procedure("admin")
    .input(z.object({ id: Id }))
    .mutation(async ({ ctx, input }) => revokeToken(await ctx.auth.tables(), input.id)),

  people: procedure("admin").query(async ({ ctx }) =>
    (await listPeople(await ctx.auth.tables())).map((person) => ({
      ...person,
      isRemovable: person.id !== ctx.person.id && person.name.toLowerCase() !== ADMIN,
    })),
  ),

  createLoginLink: procedure("admin")
    .input(z.object({ name: text(100), role: z.enum(ROLES) }))
    .mutation(async ({ ctx, input: { name, role } }) => {
      if (name.toLowerCase() === ctx.person.name.toLowerCase() && role !== ctx.person.role) {
        throw new Refused("You cannot change your own role. Ask another admin.");
      }
      const tables = await ctx.auth.tables();
      return createLoginLink(
        tables,
        ctx.settings.CHECKWEIGH_URL,
        (await ensurePerson(tables, name, role)).id,
      );
    }),

  removePerson: procedure("admin")
    .input(z.object({ id: Id }))
    .mutation(async ({ ctx, input }) => {
      if (input.id === ctx.person.id) throw new Refused("You cannot remove yourself. Ask another admin.");
      await removePerson(await ctx.auth.tables(), input.id);
    }),

  repos: procedure("admin").query(async ({ ctx: { store } }) =>
    Promise.all(
      (await store.repos()).map(async (repo) => ({ ...repo, secrets: await store.secretNames(repo.name) })),
    ),
  ),

  /** A null value deletes it. No procedure reads a value back. */
  setSecret: procedure("admin")
    .input(z.object({ repo: Id, name: SecretName, value: z.string().min(1).max(48_000).nullable() }))
    .mutation(async ({ ctx: { store }, input }) => {
      const repo = (await store.repos()).find(({ name }) => name.toLowerCase() === input.repo.toLowerCase());
      await store.setSecret(found(repo, `repository named ${input.repo}`).name, input.name, input.value);
    }),
});
