import { findRepo, ROLES } from "@checkweigh/domain";
import { reposWithPauses } from "@checkweigh/engine";
import { z } from "zod";
import { createToken, listTokens, revokeToken } from "../auth/api-tokens";
import { listPeople } from "../auth/people";
import { Id, SecretValue, text } from "./inputs";
import { peopleProcedures } from "./people";
import { found, procedure, router } from "./procedure";

const SecretName = z
  .string()
  .trim()
  .regex(/^[A-Za-z_]\w{0,127}$/, "must be a variable's name, such as NPM_TOKEN");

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
    .mutation(async ({ ctx: { auth, store, person }, input }) => {
      const token = await createToken(await auth.tables(), { ...input, userId: person.id });
      await store.audit({
        actor: person.name,
        kind: "tokens",
        text: `Made the API token ${input.name}, as ${input.role}`,
      });
      return token;
    }),

  revokeToken: procedure("admin")
    .input(z.object({ id: Id }))
    .mutation(async ({ ctx: { auth, store, person }, input }) => {
      const tables = await auth.tables();
      const token = (await listTokens(tables)).find(({ id }) => id === input.id);
      if (!token) return;
      await revokeToken(tables, token.id);
      await store.audit({ actor: person.name, kind: "tokens", text: `Revoked the API token ${token.name}` });
    }),

  ...peopleProcedures,

  repos: procedure("admin").query(async ({ ctx: { store } }) =>
    Promise.all(
      (await reposWithPauses(store)).map(async (repo) => ({
        ...repo,
        secrets: await store.secretNames(repo.name),
      })),
    ),
  ),

  /** A null value deletes it. No procedure reads a value back. */
  setSecret: procedure("admin")
    .input(z.object({ repo: Id, name: SecretName, value: SecretValue.nullable() }))
    .mutation(async ({ ctx: { store, person }, input }) => {
      const repo = findRepo(await store.repos(), input.repo);
      await store.setSecret(found(repo, `repository named ${input.repo}`).name, input.name, input.value);
      const text = `${input.value === null ? "Removed" : "Set"} the secret ${input.name} of ${input.repo}`;
      await store.audit({ actor: person.name, kind: "secrets", text });
    }),
});
