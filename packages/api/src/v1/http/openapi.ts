import { z } from "zod";
import { Failure } from "../shapes/all";
import { BASE_PATH } from "./match";
import type { Route } from "./route";

export function openApiOf(routes: Route[]): Record<string, unknown> {
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) (paths[route.path] ??= {})[route.method.toLowerCase()] = operationOf(route);
  return {
    openapi: "3.1.0",
    info: { title: "Checkweigh", version: "1" },
    servers: [{ url: BASE_PATH }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: { Failure: { description: "Why it failed.", content: contentOf(Failure) } },
    },
  };
}

function operationOf({
  name,
  summary,
  role,
  params,
  query,
  body,
  consumes,
  produces,
  output,
}: Route): object {
  const content = body ? contentOf(body) : consumes && { [consumes]: { schema: { type: "string" } } };
  return {
    operationId: name,
    summary,
    description: `Needs the role ${role}.`,
    "x-role": role,
    parameters: [...parametersOf(params, "path"), ...parametersOf(query, "query")],
    ...(content && { requestBody: { required: true, content } }),
    responses: {
      200: { description: produces ? "A stream of these." : "Done.", content: contentOf(output, produces) },
      default: { $ref: "#/components/responses/Failure" },
    },
  };
}

function parametersOf(schema: z.ZodType | undefined, place: "path" | "query"): object[] {
  if (!schema) return [];
  const { properties = {}, required = [] } = jsonSchemaOf(schema);
  return Object.entries(properties).map(([name, one]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema: one,
  }));
}

function contentOf(schema: z.ZodType, type = "application/json"): object {
  return { [type]: { schema: jsonSchemaOf(schema) } };
}

// Described as input, a reply stays open to the fields that later versions add.
function jsonSchemaOf(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  return { ...z.toJSONSchema(schema, { io: "input" }), $schema: undefined };
}
