import { TRPCError } from "@trpc/server";
import { z } from "zod";
import { actorOf } from "../auth/auth";
import { consequencesOf } from "../views/open-work";
import { Id } from "./inputs";
import { procedure } from "./procedure";

const Repo = z.object({ repo: Id });

export const connectionProcedures = {
  /** What disconnecting it would do now. */
  consequences: procedure("admin")
    .input(Repo)
    .query(async ({ ctx, input }) => consequencesOf(await ctx.operations.openWork(input.repo))),

  disconnect: procedure("admin")
    .input(Repo)
    .mutation(async ({ ctx, input }) => {
      const work = await ctx.operations.disconnect(actorOf(ctx.person), input.repo);
      if ("refused" in work) throw new TRPCError({ code: "FORBIDDEN", message: work.message });
    }),

  reconnect: procedure("admin")
    .input(Repo)
    .mutation(({ ctx, input }) => ctx.setup.connect(actorOf(ctx.person), input.repo)),
};
