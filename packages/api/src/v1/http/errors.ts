import { AccessLost, Conflict, Gone, Refused, Unavailable } from "@checkweigh/engine";

export const STATUS_OF = {
  badRequest: 400,
  signedOut: 401,
  forbidden: 403,
  notFound: 404,
  wrongMethod: 405,
  stale: 409,
  refused: 409,
  tooLarge: 413,
  internal: 500,
  unavailable: 503,
} as const;

export class ApiError extends Error {
  constructor(
    readonly code: keyof typeof STATUS_OF,
    message: string,
    readonly headers: Record<string, string> = code === "signedOut" ? { "www-authenticate": "Bearer" } : {},
  ) {
    super(message);
  }
}

const CODE_OF_REFUSAL: Record<string, ApiError["code"]> = {
  invalid: "badRequest",
  unknown: "notFound",
  stale: "stale",
  forbidden: "forbidden",
};

export function refusalError({ refused, message }: { refused: string; message: string }): ApiError {
  return new ApiError(CODE_OF_REFUSAL[refused] ?? "refused", message);
}

// By name, since a bundler may give the API and the store each a copy of these classes.
const CODE_OF = new Map<string, ApiError["code"]>([
  [new Refused().name, "badRequest"],
  [new Gone().name, "notFound"],
  [new Conflict("").name, "stale"],
  [new AccessLost().name, "unavailable"],
  [new Unavailable("").name, "unavailable"],
]);

export function asApiError(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  const code = error instanceof Error && CODE_OF.get(error.name);
  if (code) return new ApiError(code, error.message);
  console.error(error);
  return new ApiError("internal", "Checkweigh failed on this request. The web server's log has the cause.");
}

export function errorResponse(error: unknown): Response {
  const { code, message, headers } = asApiError(error);
  return Response.json({ error: { code, message } }, { status: STATUS_OF[code], headers });
}
