import { z } from "zod";
import { route, type Route } from "../http/route";
import { connectionRoutes } from "./connection";
import { eventRoutes } from "./events";
import { fileRoutes } from "./files";
import { fleetRoutes } from "./fleet";
import { inboxRoutes } from "./inbox";
import { itemRoutes } from "./items";
import { maintenanceRoutes } from "./maintenance";
import { planningRoutes } from "./planning";
import { secretRoutes } from "./secrets";
import { statusRoutes } from "./status";

export const ROUTES: Route[] = [
  ...statusRoutes,
  ...inboxRoutes,
  ...itemRoutes,
  ...fileRoutes,
  ...planningRoutes,
  ...fleetRoutes,
  ...connectionRoutes,
  ...eventRoutes,
  ...maintenanceRoutes,
  ...secretRoutes,
  route({
    name: "getOpenApi",
    method: "GET",
    path: "/openapi.json",
    role: "viewer",
    summary: "This API, in OpenAPI 3.1",
    output: z.looseObject({}),
    handle: async ({ openApi }) => openApi(),
  }),
];
