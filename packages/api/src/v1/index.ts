import { appOf } from "./http/app";
import { ApiError, errorResponse } from "./http/errors";
import type { V1Options } from "./http/route";
import { ROUTES } from "./routes/table";

export type { V1Options } from "./http/route";

/** The public API, to be mounted at /api/v1. */
export function createV1(options: V1Options): (request: Request) => Promise<Response> {
  const app = appOf(ROUTES);

  async function serve(request: Request): Promise<Response> {
    const actor = await options.authenticate(request);
    if (!actor) throw new ApiError("signedOut", "Send a valid API token as `Authorization: Bearer TOKEN`.");
    refuseMalformedPath(request);
    return app.fetch(request, { ...options, actor });
  }

  return async (request) => {
    const response = await serve(request).catch(errorResponse);
    response.headers.set("cache-control", "no-store, no-transform");
    response.headers.set("x-content-type-options", "nosniff");
    return response;
  };
}

/** Hono would pass an escape that it cannot decode to the route as literal text. */
function refuseMalformedPath({ url }: Request): void {
  try {
    decodeURIComponent(new URL(url).pathname);
  } catch {
    throw new ApiError("badRequest", "The path has a malformed % escape. Write a literal % as %25.");
  }
}
