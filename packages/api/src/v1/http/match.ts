import { ApiError } from "./errors";
import type { Route } from "./route";

export const BASE_PATH = "/api/v1";

export function matchRoute(
  routes: Route[],
  { url, method }: Request,
): { route: Route; params: Record<string, string> } {
  const path = new URL(url).pathname.replace(BASE_PATH, "").replace(/\/$/, "");
  const segments = path.split("/").map(decode);
  const matches = routes.flatMap((route) => {
    const params = paramsOf(route.path.split("/"), segments);
    return params ? [{ route, params }] : [];
  });
  const match = matches.find(({ route }) => route.method === method);
  if (match) return match;
  if (matches.length === 0)
    throw new ApiError("notFound", `There is no such route. ${BASE_PATH}/openapi.json lists them.`);
  const allow = matches.map(({ route }) => route.method).join(", ");
  throw new ApiError("wrongMethod", `This route takes ${allow}, not ${method}.`, { allow });
}

function paramsOf(pattern: string[], segments: string[]): Record<string, string> | null {
  if (pattern.length !== segments.length) return null;
  const params: Record<string, string> = {};
  for (const [index, segment] of segments.entries()) {
    const part = pattern[index];
    if (part?.startsWith("{")) params[part.slice(1, -1)] = segment;
    else if (part !== segment) return null;
  }
  return params;
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw new ApiError("badRequest", "The path has a malformed % escape. Write a literal % as %25.");
  }
}
