import type { inferRouterOutputs } from "@trpc/server";
import { agents } from "./agents";
import { audit } from "./audit";
import { backlog } from "./backlog";
import { health } from "./health";
import { inbox } from "./inbox";
import { insights } from "./insights";
import { items } from "./items";
import { live } from "./live";
import { router } from "./procedure";
import { settings } from "./settings";
import { setup } from "./setup";
import { steps } from "./steps";
import { tokens } from "./tokens";
import { trains } from "./trains";

export const appRouter = router({
  inbox,
  agents,
  items,
  backlog,
  trains,
  insights,
  steps,
  settings,
  tokens,
  setup,
  audit,
  health,
  live,
});

export type AppRouter = typeof appRouter;
export type Outputs = inferRouterOutputs<AppRouter>;
