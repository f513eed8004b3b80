import { fetchRequestHandler } from "@trpc/server/adapters/fetch";
import type { Services } from "../router/procedure";
import { appRouter } from "../router/router";
import { readBody } from "./read-body";

const MAX_BODY_BYTES = 1024 * 1024;

/** Serves /api/trpc. `report` gets the errors whose cause the caller is not shown. */
export function createTrpcHandler(
  services: Services,
  report: (error: unknown, procedure: string | undefined) => void,
): (request: Request) => Promise<Response> {
  return async (request) => {
    const { url, method, headers, signal } = request;
    const body = await readBody(request, MAX_BODY_BYTES);
    if (!body) return Response.json({ message: "The request is over 1 MB." }, { status: 413 });
    return fetchRequestHandler({
      endpoint: "/api/trpc",
      req:
        method === "GET"
          ? request
          : new Request(url, { method, headers, signal, body: body.length > 0 ? body : null }),
      router: appRouter,
      maxBatchSize: 50,
      createContext: async () => ({
        ...services,
        person: await services.auth.identify(request),
        requestKey: headers.get("idempotency-key"),
      }),
      responseMeta: ({ type }) =>
        type === "subscription" ? {} : { headers: { "cache-control": "no-store" } },
      onError({ error, path }) {
        if (error.code === "INTERNAL_SERVER_ERROR") report(error.cause ?? error, path);
      },
    });
  };
}
