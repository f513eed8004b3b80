import { findRepo } from "@checkweigh/domain";
import { reposWithPauses } from "@checkweigh/engine";
import { z } from "zod";
import { actorOf } from "../auth/auth";
import { AFTER_CONNECTING } from "../views/open-work";
import { connectionProcedures } from "./connection";
import { Id, SecretValue } from "./inputs";
import { peopleProcedures } from "./people";
import { found, procedure, router } from "./procedure";

const SecretName = z
  .string()
  .trim()
  .regex(/^[A-Za-z_]\w{0,127}$/, "must be a variable's name, such as NPM_TOKEN");

export const settings = router({
  ...peopleProcedures,
  ...connectionProcedures,

  /** The disconnected ones too, so that each keeps its place on the screen. */
  repos: procedure("admin").query(async ({ ctx: { store } }) => ({
    repos: await Promise.all(
      (await reposWithPauses(store, "all")).map(async (repo) => ({
        ...repo,
        secrets: await store.secretNames(repo.name),
      })),
    ),
    afterConnecting: AFTER_CONNECTING,
  })),

  /** A null value deletes it. No procedure reads a value back. */
  setSecret: procedure("admin")
    .input(z.object({ repo: Id, name: SecretName, value: SecretValue.nullable() }))
    .mutation(async ({ ctx: { store, operations, person }, input }) => {
      const repo = found(findRepo(await store.repos(), input.repo), `repository named ${input.repo}`);
      await operations.setSecret(actorOf(person), repo.name, input.name, input.value);
      const text = `${input.value === null ? "Removed" : "Set"} the secret ${input.name} of ${input.repo}`;
      await store.audit({ actor: person.name, kind: "secrets", text });
    }),
});
