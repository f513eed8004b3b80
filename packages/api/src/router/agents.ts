import { hasRole } from "@checkweigh/domain";
import { z } from "zod";
import { itemSummary } from "../views/item";
import { runView } from "../views/run";
import { Id } from "./inputs";
import { procedure, router } from "./procedure";

export const agents = router({
  list: procedure("viewer").query(async ({ ctx }) =>
    (await ctx.store.agents()).map(({ id, isActive, item, run }) => ({
      id,
      isActive,
      item: item && itemSummary(item),
      mayStop: hasRole(ctx.person.role, "operator"),
      run: run && runView(run.run),
    })),
  ),

  transcript: procedure("viewer")
    .input(z.object({ run: Id, afterLine: z.int32().min(0).default(0) }))
    .query(({ ctx, input }) => ctx.store.transcript(input.run, input.afterLine)),
});
