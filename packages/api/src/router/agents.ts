import { FLEET, fleetStream, issueStream } from "@checkweigh/domain";
import { liveWorkers } from "@checkweigh/engine";
import { z } from "zod";
import { actorOf } from "../auth/auth";
import { agentStanding } from "../views/agent";
import { itemSummary } from "../views/item";
import { runView } from "../views/run";
import { Id } from "./inputs";
import { once } from "./once";
import { procedure, router } from "./procedure";

const Order = z.discriminatedUnion("do", [
  z.object({ do: z.literal("addAgents"), count: z.int32() }),
  z.object({ do: z.enum(["pauseAgent", "drainAgent", "resumeAgent"]), agent: Id }),
  z.object({ do: z.enum(["pause", "resume"]), repo: Id.nullable() }),
]);

export const agents = router({
  list: procedure("viewer").query(async ({ ctx }) =>
    (await ctx.store.agents()).map(({ id, status, item, run }) => ({
      id,
      status,
      standing: agentStanding({ status, item }),
      item: item && itemSummary(item),
      run: run && runView(run.run),
    })),
  ),

  /** What is paused, the workers that are alive, and the issues that people have taken. */
  fleet: procedure("viewer").query(async ({ ctx: { store } }) => {
    const [{ state }, repos, workers, taken] = await Promise.all([
      store.load(fleetStream, FLEET),
      store.repos(),
      liveWorkers(store, new Date().toISOString()),
      store.unfinishedItems({ waitingFor: ["person"] }),
    ]);
    const issues = await Promise.all(
      taken
        .filter(({ kind }) => kind === "issue")
        .map(async ({ id }) => (await store.load(issueStream, id)).state),
    );
    const lanes = state.lanes.map((lane) => ({
      ...lane,
      issues: issues
        .filter(({ work }) => work.attempt.lane?.agent === lane.agent)
        .map(({ key, title }) => ({ ...key, title })),
    }));
    return { suspendedBy: state.suspendedBy, repos, workers, lanes };
  }),

  order: procedure("operator")
    .input(Order)
    .mutation(async (call) => {
      const order = () => call.ctx.operations.order(actorOf(call.ctx.person), call.input);
      // The other orders name the state that they want, so a repeat changes nothing.
      const refusal = await (call.input.do === "addAgents" ? once(call, order) : order());
      return { refusal: refusal?.message ?? null };
    }),

  transcript: procedure("viewer")
    .input(z.object({ run: Id, afterLine: z.int32().min(0).default(0) }))
    .query(({ ctx, input }) => ctx.store.transcript(input.run, input.afterLine)),
});
