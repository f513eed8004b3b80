import { z } from "zod";
import { actorOf } from "../auth/auth";
import { Id, text } from "./inputs";
import { once } from "./once";
import { procedure, router } from "./procedure";

export const backlog = router({
  /** An operator's, because it spends the forge's quota. */
  startable: procedure("operator")
    .input(z.object({ repo: Id }))
    .query(({ ctx, input }) => ctx.operations.startableIssues(input.repo)),

  start: procedure("operator")
    .input(z.object({ repo: Id, numbers: z.array(z.int32().min(1)).min(1).max(50) }))
    .mutation(({ ctx, input }) => ctx.operations.startIssues(actorOf(ctx.person), input.repo, input.numbers)),

  file: procedure("operator")
    .input(
      z.object({
        repo: Id,
        title: text(256).min(1),
        body: text(60_000),
        starts: z.boolean(),
      }),
    )
    .mutation((call) => {
      const { repo, ...issue } = call.input;
      const { operations, person } = call.ctx;
      return once(call, (mayExist) => operations.fileIssue(actorOf(person), repo, { ...issue, mayExist }));
    }),
});
