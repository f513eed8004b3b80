import { isDeepStrictEqual } from "node:util";
import type { Json } from "../../e2e/stack";

/** Whether users send values of a schema, or receive them. */
export type Flow = "input" | "output";

const CEILINGS = ["maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"];
const FLOORS = ["minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"];
const FIXED = ["const", "format", "pattern", "$ref"];

const show = (value: unknown) => JSON.stringify(value) ?? "nothing";
const isRecord = (value: unknown) => typeof value === "object" && value !== null && !Array.isArray(value);

/** Where today's value differs from the released one, other than by added fields. */
export function changedValues(released: Json, current: Json, path: string): string[] {
  if (isRecord(released) && isRecord(current))
    return Object.keys(released).flatMap((key) =>
      changedValues(released[key], current[key], `${path}.${key}`),
    );
  if (Array.isArray(released) && Array.isArray(current) && released.length === current.length)
    return released.flatMap((one, index) => changedValues(one, current[index], `${path}[${index}]`));
  return isDeepStrictEqual(released, current)
    ? []
    : [`${path} was ${show(released)}, and is ${show(current)}`];
}

/** How today's JSON Schema would break a program that was written for the released one. */
export function brokenSchema(released: Json, current: Json, flow: Flow, path: string): string[] {
  if (current === undefined) return [`${path} is gone`];
  const [before, now] = [choicesOf(released), choicesOf(current)];
  // Each thing that could be sent must still be taken, and each that is now received must have been possible.
  const pairings = (flow === "input" ? before : now).map((one) =>
    flow === "input"
      ? now.map((other) => brokenChoice(one, other, flow, path))
      : before.map((other) => brokenChoice(other, one, flow, path)),
  );
  return [
    ...(Object.hasOwn(released, "default")
      ? changedValues(released.default, current.default, `${path}'s default`)
      : []),
    ...pairings.flatMap((tried) => tried.toSorted((a, b) => a.length - b.length)[0]),
  ];
}

function choicesOf(schema: Json): Json[] {
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return choices.flatMap(choicesOf);
  return Array.isArray(schema.type) ? schema.type.map((type: string) => ({ ...schema, type })) : [schema];
}

function brokenChoice(released: Json, current: Json, flow: Flow, path: string): string[] {
  const [narrow, wide] = flow === "input" ? [released, current] : [current, released];
  const isCovered =
    !wide.type || wide.type === narrow.type || (wide.type === "number" && narrow.type === "integer");
  if (!isCovered) return [`${path} was of type ${released.type}, and is of type ${current.type}`];

  const inside = (part: string, name: string) =>
    isRecord(released[part]) && isRecord(current[part])
      ? brokenSchema(released[part], current[part], flow, name)
      : [];
  const added = (wide.required ?? []).filter((key: string) => !narrow.required?.includes(key));
  return [
    ...Object.entries(released.properties ?? {}).flatMap(([key, one]) =>
      brokenSchema(one, current.properties?.[key], flow, `${path}.${key}`),
    ),
    ...added.map(
      (key: string) => `${path}.${key} ${flow === "input" ? "is now required" : "may now be missing"}`,
    ),
    ...inside("items", `${path}[]`),
    ...inside("additionalProperties", `${path}.*`),
    ...(released.enum && current.enum ? released.enum : [])
      .filter((value: unknown) => !current.enum.includes(value))
      .map((value: unknown) => `${path} no longer has ${show(value)}`),
    ...(flow === "input" ? tightened(released, current).map((rule) => `${path} has a stricter ${rule}`) : []),
  ];
}

function tightened(released: Json, current: Json): string[] {
  return [
    ...CEILINGS.filter((rule) => current[rule] < (released[rule] ?? Infinity)),
    ...FLOORS.filter((rule) => current[rule] > (released[rule] ?? -Infinity)),
    ...FIXED.filter((rule) => rule in current && current[rule] !== released[rule]),
    ...(current.enum && !released.enum && !current.enum.includes(released.const) ? ["enum"] : []),
    ...(current.additionalProperties === false && released.additionalProperties !== false
      ? ["additionalProperties"]
      : []),
  ];
}

/** How today's OpenAPI document would break a client of the released one. */
export function brokenApi(released: Json, current: Json): string[] {
  const operations = Object.entries<Json>(released.paths).flatMap(([path, methods]) =>
    Object.entries<Json>(methods).flatMap(([method, before]) => {
      const [name, now] = [`${method.toUpperCase()} ${path}`, current.paths[path]?.[method]];
      if (!now) return [`${name} is gone`];
      return [
        ...changedValues({ operationId: before.operationId, "x-role": before["x-role"] }, now, name),
        ...brokenSchema(requestOf(before), requestOf(now), "input", `${name} request`),
        ...brokenSchema(
          mediaOf(before.responses[200]),
          mediaOf(now.responses[200]),
          "output",
          `${name} reply`,
        ),
      ];
    }),
  );
  const failureOf = (document: Json) => mediaOf(document.components.responses.Failure);
  return [
    ...operations,
    ...brokenSchema(failureOf(released), failureOf(current), "output", "A failure"),
    ...changedValues({ servers: released.servers, security: released.security }, current, "The document"),
  ];
}

function requestOf({ parameters, requestBody }: Json): Json {
  const parts = [
    ...parameters,
    ...(requestBody ? [{ ...requestBody, name: "body", schema: mediaOf(requestBody) }] : []),
  ];
  return {
    properties: Object.fromEntries(parts.map(({ name, schema }) => [name, schema])),
    required: parts.filter(({ required }) => required).map(({ name }) => name),
  };
}

function mediaOf(message: Json): Json {
  const media = Object.entries<Json>(message?.content ?? {});
  return { properties: Object.fromEntries(media.map(([type, { schema }]) => [type, schema])) };
}

/** The JSON Schema that these values have in common. A null says nothing, as it depends on the moment. */
export function shapeOf(values: Json[]): Json {
  const known = values.filter((value) => value !== null);
  const types = [...new Set(known.map((value) => (Array.isArray(value) ? "array" : typeof value)))].sort();
  const shapes = types.map((type) => {
    if (type === "array") return { type, items: shapeOf(known.filter(Array.isArray).flat()) };
    if (type !== "object") return { type };
    const objects = known.filter(isRecord);
    const keys = [...new Set(objects.flatMap(Object.keys))].sort();
    const valuesAt = (key: string) => objects.filter((one) => key in one).map((one) => one[key]);
    return {
      type,
      properties: Object.fromEntries(keys.map((key) => [key, shapeOf(valuesAt(key))])),
      required: keys.filter((key) => valuesAt(key).length === objects.length),
    };
  });
  return shapes.length > 1 ? { anyOf: shapes } : (shapes[0] ?? {});
}
