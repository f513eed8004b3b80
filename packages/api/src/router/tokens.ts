import { hasRole, ROLES } from "@checkweigh/domain";
import { Refused } from "@checkweigh/engine";
import { z } from "zod";
import { createToken, listTokens, lowerRole, revokeToken, type ApiToken } from "../auth/api-tokens";
import type { AuthTables } from "../auth/tables";
import { listPeople, type Person } from "../auth/people";
import { Id, text } from "./inputs";
import { once } from "./once";
import { found, procedure, router } from "./procedure";

const MAX_TOKENS_EACH = 100;

/** `person.role` is that of the session or token that calls, so no token makes, sees or ends a stronger one. */
export const tokens = router({
  list: procedure("viewer").query(async ({ ctx }) => managedBy(await ctx.auth.tables(), ctx.person)),

  create: procedure("viewer")
    .input(z.object({ name: text(100).min(1), role: z.enum(ROLES) }))
    .mutation((call) =>
      once(call, async () => {
        const { auth, store, person } = call.ctx;
        const { name, role } = call.input;
        if (!hasRole(person.role, role))
          throw new Refused(`A token's role can be at most yours, ${person.role}.`);
        const tables = await auth.tables();
        if ((await listTokens(tables)).filter(({ userId }) => userId === person.id).length >= MAX_TOKENS_EACH)
          throw new Refused(`You have ${MAX_TOKENS_EACH} tokens. Revoke one first.`);
        const token = await createToken(tables, { name, role, userId: person.id });
        await store.audit({
          actor: person.name,
          kind: "tokens",
          text: `Made the API token ${name}, as ${role}`,
        });
        return token;
      }),
    ),

  revoke: procedure("viewer")
    .input(z.object({ id: Id }))
    .mutation(async ({ ctx: { auth, store, person }, input }) => {
      const tables = await auth.tables();
      const managed = await managedBy(tables, person);
      const { id, name, owner } = found(
        managed.find((token) => token.id === input.id),
        "such token of yours",
      );
      await revokeToken(tables, id);
      await store.audit({ actor: person.name, kind: "tokens", text: `Revoked ${owner}'s API token ${name}` });
    }),
});

/** An admin manages everyone's. Each has the role that it now acts with, which is at most its owner's. */
async function managedBy(tables: AuthTables, person: Person): Promise<(ApiToken & { owner: string })[]> {
  const [all, people] = await Promise.all([listTokens(tables), listPeople(tables)]);
  return all
    .flatMap((token) => {
      const owner = people.find(({ id }) => id === token.userId);
      return owner ? [{ ...token, owner: owner.name, role: lowerRole(token.role, owner.role) }] : [];
    })
    .filter(
      ({ userId, role }) => person.role === "admin" || (userId === person.id && hasRole(person.role, role)),
    );
}
