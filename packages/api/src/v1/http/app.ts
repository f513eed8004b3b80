import { hasRole } from "@checkweigh/domain";
import { OpenAPIHono } from "@hono/zod-openapi";
import { ApiError, errorResponse } from "./errors";
import { readInput } from "./input";
import { BASE_PATH, describeRoute, openApiOf, registerComponents } from "./openapi";
import type { Call, Route } from "./route";

export type App = OpenAPIHono<{ Bindings: Omit<Call, "request" | "openApi"> }>;

/**
 * Routes are mounted with `on`, not `openapi`, whose validators refuse requests that v1 takes: JSON that `curl -d`
 * labels as a form, and a query key that is given twice.
 */
export function appOf(routes: Route[]): App {
  const app: App = new OpenAPIHono({ strict: false });
  registerComponents(app);
  const openApi = (): Record<string, unknown> => openApiOf(app);
  for (const route of routes) {
    const described = describeRoute(route);
    app.openAPIRegistry.registerPath(described);
    app.on(route.method, BASE_PATH + described.getRoutingPath(), ({ env, req }, next) =>
      // Hono gives HEAD to the GET route, which would start an export or a stream that nobody reads.
      req.method === "HEAD" ? next() : serve(route, { ...env, request: req.raw, openApi }, req.param()),
    );
  }
  for (const path of new Set(app.routes.map((route) => route.path))) {
    const allow = app.routes.flatMap((route) => (route.path === path ? [route.method] : [])).join(", ");
    app.all(path, ({ req }) => {
      throw new ApiError("wrongMethod", `This route takes ${allow}, not ${req.method}.`, { allow });
    });
  }
  app.notFound(() =>
    errorResponse(new ApiError("notFound", `There is no such route. ${BASE_PATH}/openapi.json lists them.`)),
  );
  app.onError(errorResponse);
  return app;
}

async function serve(route: Route, call: Call, params: Record<string, string>): Promise<Response> {
  const { actor, request, audit } = call;
  if (!hasRole(actor.role, route.role)) {
    throw new ApiError(
      "forbidden",
      `This needs the role ${route.role}, and yours is ${actor.role}. Ask an admin.`,
    );
  }
  refuseForms(request);
  const input = await readInput(route, params, request);
  const result = await route.handle(call, input);
  if (route.audited) await audit?.({ actor: actor.name, ...route.audited(input.params) });
  // Parsing drops every field that the published shape lacks.
  return result instanceof Response ? result : Response.json(route.output.parse(result));
}

/** Another site can make a browser post a form with our cookie, but not with either of these headers. */
function refuseForms({ method, headers }: Request): void {
  if (method !== "POST" || /^Bearer /i.test(headers.get("authorization") ?? "")) return;
  if (/^application\/(json|x-ndjson)\s*(;|$)/i.test(headers.get("content-type") ?? "")) return;
  throw new ApiError("forbidden", "Send an API token, or `Content-Type: application/json`.");
}
