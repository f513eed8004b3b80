import { RepoName } from "@checkweigh/engine";
import { z } from "zod";
import { createAppState, spendAppState } from "../auth/app-state";
import { actorOf } from "../auth/auth";
import { Id, text } from "./inputs";
import { procedure, router } from "./procedure";

const Organization = text(100)
  .transform((name) => name.replace(/^@/, ""))
  .refine(
    (name) => /^([a-z\d][\w-]{0,38})?$/i.test(name),
    "must be the name in its GitHub address, such as acme",
  );

const Token = text(1000).regex(/^[!-~]+$/, "is empty, or holds a character that no token has. Copy it again");

const Shadow = z.object({ repo: Id.pipe(RepoName), isShadow: z.boolean() });

export const setup = router({
  state: procedure("admin").query(async ({ ctx }) => ({
    ...ctx.setup.state(),
    repos: await ctx.store.repos(),
  })),

  reach: procedure("admin").query(({ ctx }) => ctx.setup.reach()),

  appForm: procedure("admin")
    .input(z.object({ organization: Organization }))
    .mutation(async ({ ctx, input }) =>
      ctx.setup.appForm(
        input.organization || null,
        await createAppState(await ctx.auth.tables(), ctx.person.id),
      ),
    ),

  finishApp: procedure("admin")
    .input(z.object({ code: Id, state: Id }))
    .mutation(async ({ ctx, input }) => {
      await spendAppState(await ctx.auth.tables(), ctx.person.id, input.state);
      await ctx.setup.finishApp(actorOf(ctx.person), input.code);
    }),

  useToken: procedure("admin")
    .input(z.object({ token: Token }))
    .mutation(({ ctx, input }) => ctx.setup.useToken(actorOf(ctx.person), input.token)),

  pickRunner: procedure("admin")
    .input(z.object({ name: Id }))
    .mutation(({ ctx, input }) => ctx.setup.pickRunner(actorOf(ctx.person), input.name)),

  connect: procedure("admin")
    .input(Shadow)
    .mutation(({ ctx, input }) => ctx.setup.connect(actorOf(ctx.person), input.repo, input.isShadow)),

  setShadow: procedure("admin")
    .input(Shadow)
    .mutation(({ ctx, input }) => ctx.setup.setShadow(actorOf(ctx.person), input.repo, input.isShadow)),
});
