import type { z } from "zod";
import { readText } from "./body";
import { ApiError } from "./errors";
import type { Route } from "./route";

export async function readInput(
  route: Route,
  params: Record<string, string>,
  request: Request,
): Promise<Parameters<Route["handle"]>[1]> {
  return {
    params: route.params && parse(route.params, params, "path"),
    query: route.query && parse(route.query, Object.fromEntries(new URL(request.url).searchParams), "query"),
    body: route.body && parse(route.body, parseJson(await readText(request)), "body"),
  };
}

export function parse<Value>(schema: z.ZodType<Value>, given: unknown, where: string): Value {
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${[where, ...path].join(".")}: ${message.slice(0, 300)}`);
  throw new ApiError("badRequest", `${faults.join("; ")}.`);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the body, which may be a secret.
    throw new ApiError("badRequest", "The body is not JSON. Send one JSON object.");
  }
}
