import { repoId, repoStream, trainStream, type ItemRow } from "@checkweigh/domain";
import { z } from "zod";
import { actorOf } from "../auth/auth";
import { itemSummary } from "../views/item";
import { trainView } from "../views/train";
import { Id } from "./inputs";
import { procedure, router, type Services } from "./procedure";

const MOST_TRAINS = 10;
const MOST_LANDED = 200;

export const trains = router({
  list: procedure("viewer").query(async ({ ctx: { store } }) => {
    const [landed, recent] = await Promise.all([
      store.items({ kinds: ["issue"], stages: ["landed"], limit: MOST_LANDED }),
      store.items({ kinds: ["train"], limit: MOST_TRAINS }),
    ]);
    const paused = landed.rows.filter(({ waitReason }) => waitReason === "paused");
    const withTrains = await reposWithTrains(store, paused);
    return {
      waiting: landed.rows
        .filter(
          ({ waitReason, repo }) =>
            waitReason === "train" || (waitReason === "paused" && withTrains.includes(repo)),
        )
        .map(itemSummary)
        .reverse(),
      trains: await Promise.all(
        recent.rows.map(async (row) => ({
          item: itemSummary(row),
          ...trainView((await store.load(trainStream, row.id)).state.work),
        })),
      ),
    };
  }),

  send: procedure("operator")
    .input(z.object({ repo: Id }))
    .mutation(async ({ ctx, input }) => {
      const sent = await ctx.operations.sendTrain(actorOf(ctx.person), input.repo);
      return { refusal: "refused" in sent ? sent.message : null };
    }),
});

/** A pause takes the place of an issue's wait for a train, so only its repository can tell whether it rides one. */
async function reposWithTrains(store: Services["store"], items: ItemRow[]): Promise<string[]> {
  const names = [...new Set(items.map(({ repo }) => repo))];
  const repos = await Promise.all(names.map((name) => store.load(repoStream, repoId(name))));
  return repos.flatMap(({ state }) => (state.trainMinutes !== null || state.trains > 0 ? state.name : []));
}
