import type { inferRouterOutputs } from "@trpc/server";
import { agents } from "./agents";
import { inbox } from "./inbox";
import { items } from "./items";
import { live } from "./live";
import { router } from "./procedure";
import { settings } from "./settings";
import { steps } from "./steps";

export const appRouter = router({ inbox, agents, items, steps, settings, live });

export type AppRouter = typeof appRouter;
export type Outputs = inferRouterOutputs<AppRouter>;
