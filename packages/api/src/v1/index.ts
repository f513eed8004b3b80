import { hasRole } from "@checkweigh/domain";
import { ApiError, errorResponse } from "./http/errors";
import { readInput } from "./http/input";
import { matchRoute } from "./http/match";
import type { V1Options } from "./http/route";
import { ROUTES } from "./routes/table";

export type { V1Options } from "./http/route";
export type * as V1 from "./shapes/all";

/** The public API, to be mounted at /api/v1. */
export function createV1(options: V1Options): (request: Request) => Promise<Response> {
  async function serve(request: Request): Promise<Response> {
    const actor = await options.authenticate(request);
    if (!actor) throw new ApiError("signedOut", "Send a valid API token as `Authorization: Bearer TOKEN`.");
    const { route, params } = matchRoute(ROUTES, request);
    if (!hasRole(actor.role, route.role)) {
      throw new ApiError(
        "forbidden",
        `This needs the role ${route.role}, and yours is ${actor.role}. Ask an admin.`,
      );
    }
    refuseForms(request);
    const input = await readInput(route, params, request);
    const result = await route.handle({ ...options, actor, request }, input);
    if (route.audited) await options.audit?.({ actor: actor.name, ...route.audited(input.params) });
    // Parsing drops every field that the published shape lacks.
    return result instanceof Response ? result : Response.json(route.output.parse(result));
  }

  return async (request) => {
    const response = await serve(request).catch(errorResponse);
    response.headers.set("cache-control", "no-store, no-transform");
    response.headers.set("x-content-type-options", "nosniff");
    return response;
  };
}

/** Another site can make a browser post a form with our cookie, but not with either of these headers. */
function refuseForms({ method, headers }: Request): void {
  if (method !== "POST" || /^Bearer /i.test(headers.get("authorization") ?? "")) return;
  if (/^application\/(json|x-ndjson)\s*(;|$)/i.test(headers.get("content-type") ?? "")) return;
  throw new ApiError("forbidden", "Send an API token, or `Content-Type: application/json`.");
}
