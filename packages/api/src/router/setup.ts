import { GiteaUrl, Login, RepoName, reposWithPauses } from "@checkweigh/engine";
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

const Token = text(1000)
  .min(1)
  .regex(/^[!-~]+$/, "holds a space or another character that it cannot have. Copy it again");

const Shadow = z.object({ repo: Id.pipe(RepoName), isShadow: z.boolean() });

export const setup = router({
  state: procedure("admin").query(async ({ ctx }) => ({
    ...(await ctx.setup.state()),
    repos: await reposWithPauses(ctx.store),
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

  connectGitea: procedure("admin")
    .input(z.object({ url: text(500).pipe(GiteaUrl), token: Token }))
    .mutation(({ ctx, input }) => ctx.setup.connectGitea(actorOf(ctx.person), input.url, input.token)),

  setWebhookSecret: procedure("admin")
    .input(z.object({ secret: text(200).min(16) }))
    .mutation(({ ctx, input }) => ctx.setup.setWebhookSecret(actorOf(ctx.person), input.secret)),

  setOAuthClient: procedure("admin")
    .input(z.object({ id: Token, secret: Token }))
    .mutation(({ ctx, input }) => ctx.setup.setOAuthClient(actorOf(ctx.person), input)),

  setWriter: procedure("admin")
    .input(z.object({ login: text(100).pipe(Login), isWriter: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.setup.setWriter(actorOf(ctx.person), input.login, input.isWriter)),

  pickRunner: procedure("admin")
    .input(z.object({ name: Id }))
    .mutation(({ ctx, input }) => ctx.setup.pickRunner(actorOf(ctx.person), input.name)),

  setSealing: procedure("admin")
    .input(z.object({ isSealed: z.boolean() }))
    .mutation(({ ctx, input }) => ctx.setup.setSealing(actorOf(ctx.person), input.isSealed)),

  connect: procedure("admin")
    .input(Shadow.partial({ isShadow: true }))
    .mutation(({ ctx, input }) => ctx.setup.connect(actorOf(ctx.person), input.repo, input.isShadow)),

  setShadow: procedure("admin")
    .input(Shadow)
    .mutation(({ ctx, input }) => ctx.setup.setShadow(actorOf(ctx.person), input.repo, input.isShadow)),
});
