import { createRoute, type OpenAPIHono, type RouteConfig } from "@hono/zod-openapi";
import { z } from "zod";
import { Failure } from "../shapes/all";
import type { Route } from "./route";

export const BASE_PATH = "/api/v1";

type DescribedApp = Pick<OpenAPIHono, "openAPIRegistry" | "getOpenAPI31Document">;

export function describeRoute(route: Route): RouteConfig & { getRoutingPath(): string } {
  const { name, method, path, summary, role, params, query, body, consumes, produces, output } = route;
  const content = body ? contentOf(body) : consumes && contentOf(z.string(), consumes);
  return createRoute({
    method: method.toLowerCase() as Lowercase<typeof method>,
    path,
    operationId: name,
    summary,
    description: `Needs the role ${role}.`,
    "x-role": role,
    parameters: [...parametersOf(params, "path"), ...parametersOf(query, "query")],
    ...(content && { request: { body: { required: true, content } } }),
    responses: {
      200: { description: produces ? "A stream of these." : "Done.", content: contentOf(output, produces) },
      default: { $ref: "#/components/responses/Failure" },
    },
  });
}

export function registerComponents({ openAPIRegistry: registry }: DescribedApp): void {
  registry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  registry.registerComponent("responses", "Failure", {
    description: "Why it failed.",
    content: contentOf(Failure),
  });
}

export function openApiOf(app: DescribedApp): Record<string, unknown> {
  return {
    ...app.getOpenAPI31Document({
      openapi: "3.1.0",
      info: { title: "Checkweigh", version: "1" },
      servers: [{ url: BASE_PATH }],
      security: [{ token: [] }],
    }),
  };
}

function parametersOf(
  schema: z.ZodType | undefined,
  place: "path" | "query",
): { name: string; in: typeof place }[] {
  if (!schema) return [];
  const { properties = {}, required = [] } = jsonSchemaOf(schema);
  return Object.entries(properties).map(([name, one]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema: one,
  }));
}

function contentOf(schema: z.ZodType, type = "application/json"): Record<string, { schema: object }> {
  return { [type]: { schema: jsonSchemaOf(schema) } };
}

/**
 * Zod converts the schemas, because zod-openapi would publish a coerced number as nullable and a field of unknown
 * type as optional. A reply is described as input, so that it allows the fields that later versions add.
 */
function jsonSchemaOf(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  return { ...z.toJSONSchema(schema, { io: "input" }), $schema: undefined };
}
