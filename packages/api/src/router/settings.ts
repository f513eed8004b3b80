import { findRepo } from "@checkweigh/domain";
import { reposWithPauses } from "@checkweigh/engine";
import { z } from "zod";
import { Id, SecretValue } from "./inputs";
import { peopleProcedures } from "./people";
import { found, procedure, router } from "./procedure";

const SecretName = z
  .string()
  .trim()
  .regex(/^[A-Za-z_]\w{0,127}$/, "must be a variable's name, such as NPM_TOKEN");

export const settings = router({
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
