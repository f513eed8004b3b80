import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { z } from "zod";
import { appRouter } from "../../packages/api/src/router/router";
import { makeRepository } from "./project/checkout";
import { eventually, fileIssue, itemOf } from "./project/issues";
import { startDemo, test, type Json, type Stack } from "./stack";

const cursor = (text: string) => Buffer.from(text).toString("base64url");

const BAD_TEXT = ["a\0b", "a\ud800b", "constructor", "", "x".repeat(3000)];
const BAD_NUMBERS = [-1, 0.5, 2 ** 31, 2 ** 53 - 1, 1e308];
const BAD_DATES = ["0000-01-01T00:00:00Z", "0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59"];
const BAD_CURSORS = [cursor("99999999999999 a"), cursor("0 a\0b"), cursor("-1 a"), cursor("1e3 a")];
const BAD_IDS = [
  "issue:demo/ms:99999999999999999999",
  "issue:demo/ms:a",
  "train:demo/ms:1",
  "repo:demo/ms",
  "fleet",
];
/** Not UTF-8: a stray byte, a lone surrogate, an overlong form, and an escape that is cut short. */
const UNDECODABLE = ["%ff", "%ed%a0%80", "%c0%af", "a%2"];

let stack: Stack;
/** Values that lead past the checks to real records, by the name of the field. */
let good: Record<string, unknown>;

test.beforeAll(async () => {
  stack = await startDemo(["--repo", await makeRepository(), "--runner-command", "true", "--agents", "0"]);
  const number = await fileIssue(stack, "Wait in the queue");
  await eventually(() => itemOf(stack, number)).toMatchObject({ waitingFor: expect.any(String) });
  const id = `issue:${stack.repo}:${number}`;
  good = { repo: stack.repo, number, id, item: id, policy: "", since: "2020-01-01T00:00:00Z" };
});
test.afterAll(() => stack.stop());

function goodValue(schema: Json, name: string): Json {
  const { type, properties = {}, required = [], ...rest } = (schema.anyOf ?? schema.oneOf)?.[0] ?? schema;
  if (type === "object")
    return Object.fromEntries(required.map((key: string) => [key, goodValue(properties[key], key)]));
  if (type === "array") return [goodValue(rest.items, name)];
  return good[name] ?? rest.const ?? rest.enum?.[0] ?? { string: "a", boolean: false }[type as string] ?? 1;
}

/** Good values of the schema, each with one field made bad. */
function badValues(schema: Json, name: string): Json[] {
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return choices.flatMap((choice: Json) => badValues(choice, name));
  if (schema.type === "array") return badValues(schema.items, name).map((one) => [one]);
  if (schema.type === "object") {
    return Object.entries(schema.properties ?? {}).flatMap(([key, field]) =>
      badValues(field, key).map((value) => ({ ...goodValue(schema, name), [key]: value })),
    );
  }
  if (schema.type === "integer" || schema.type === "number") return BAD_NUMBERS;
  if (schema.type !== "string" || schema.enum || schema.const) return [];
  if (schema.format === "date-time") return BAD_DATES;
  return [
    ...BAD_TEXT,
    ...(/^(after|cursor)$/.test(name) ? BAD_CURSORS : []),
    ...(/^(ids?|item)$/.test(name) ? BAD_IDS : []),
  ];
}

const escaped = (value: unknown) => encodeURIComponent(String(value).toWellFormed());

async function send(method: string, path: string, body?: unknown): Promise<{ status: number; text: string }> {
  const response = await fetch(stack.dashboardUrl + path, {
    method,
    headers: { authorization: `Bearer ${stack.apiToken}`, "content-type": "application/json" },
    body: body === undefined ? undefined : JSON.stringify(body),
    redirect: "manual",
  });
  const isEndless = response.headers.get("content-type")?.startsWith("text/event-stream");
  if (isEndless) await response.body?.cancel();
  return { status: response.status, text: isEndless ? "" : await response.text() };
}

/** Those of the calls that get a status which is not wanted. */
async function answeredOtherwise(
  calls: Parameters<typeof send>[],
  isWanted: (status: number) => boolean,
): Promise<string[]> {
  const found = [];
  for (const call of calls) {
    const { status } = await send(...call);
    if (!isWanted(status)) found.push(`${status} ${JSON.stringify(call).replace(/x{100,}/, "x…")}`);
  }
  return found;
}

async function operations(): Promise<Json[]> {
  return Object.entries<Json>((await stack.api("/openapi.json")).paths).flatMap(([path, methods]) =>
    Object.entries<Json>(methods).map(([method, operation]) => ({
      ...operation,
      path,
      method: method.toUpperCase(),
    })),
  );
}

test("a path that cannot be decoded gets 400, on every route of the API and the dashboard", async () => {
  const folders = readdirSync(join(import.meta.dirname, "../../apps/web/src/app"), {
    recursive: true,
    encoding: "utf8",
  })
    .filter((file) => /\[.*\/(page|route)\.tsx?$/.test(file))
    .map((file) => `/${file.replace(/\(\w+\)\/|\/[^/]+$/g, "")}`.replace(/\[+[^/]+/g, "{part}"));
  const routes = [
    ...folders.map((path) => ["GET", path]),
    ...(await operations()).map(({ method, path }) => [method, `/api/v1${path}`]),
  ].filter(([, path]) => path.includes("{"));
  expect(routes).toContainEqual(["GET", "/issues/{part}/{part}/{part}"]);
  const calls = routes.flatMap(([method, path]) =>
    UNDECODABLE.map((part): [string, string] => [
      method,
      path.replace(/\{\w+\}/, part).replace(/\{\w+\}/g, "1"),
    ]),
  );

  expect(await answeredOtherwise(calls, (status) => status === 400)).toEqual([]);
  const { text } = await send("GET", "/api/v1/items/a/%ff/1");
  expect(JSON.parse(text).error).toEqual({
    code: "badRequest",
    message: expect.stringContaining("% escape"),
  });
  expect((await send("GET", `/api/v1/items/demo/%6Ds/${good.number}`)).status).toBe(200);
});

test("a time that Postgres cannot hold gets 400", async () => {
  const { status, text } = await send("POST", "/api/v1/what-if", { policy: "", since: BAD_DATES[0] });
  expect([status, JSON.parse(text).error.code]).toEqual([400, "badRequest"]);
});

test("no bad text, number, date or cursor makes a route of /api/v1 fail", async () => {
  const [owner, repo] = stack.repo.split("/");
  const calls = (await operations()).flatMap(({ method, path, parameters, requestBody }) => {
    const part = (place: string) => {
      const fields = parameters.filter((one: Json) => one.in === place);
      return {
        type: "object",
        properties: Object.fromEntries(fields.map(({ name, schema }: Json) => [name, schema])),
        required: fields.filter(({ required }: Json) => required).map(({ name }: Json) => name),
      };
    };
    const body = requestBody?.content["application/json"]?.schema;
    const properties = { path: part("path"), query: part("query"), ...(body && { body }) };
    return badValues({ type: "object", properties, required: Object.keys(properties) }, "").map(
      (input): Parameters<typeof send> => {
        const named = {
          ...input.path,
          ...(input.path.owner === "a" && { owner }),
          ...(input.path.repo === stack.repo && { repo }),
        };
        const query = Object.entries(input.query).map(([name, value]) => `${name}=${escaped(value)}`);
        return [
          method,
          `/api/v1${path.replace(/\{(\w+)\}/g, (_: string, name: string) => escaped(named[name]))}?${query.join("&")}`,
          input.body,
        ];
      },
    );
  });

  expect(calls.length).toBeGreaterThan(300);
  expect(await answeredOtherwise(calls, (status) => status < 500)).toEqual([]);
});

test("none makes a procedure or a page of the dashboard fail", async () => {
  const procedures = Object.entries<Json>(appRouter._def.procedures).flatMap(([name, { _def }]) =>
    _def.inputs
      .flatMap((input: z.ZodType) => badValues(z.toJSONSchema(input, { io: "input" }), ""))
      .map((input: Json): Parameters<typeof send> =>
        _def.type === "mutation"
          ? ["POST", `/api/trpc/${name}`, input]
          : ["GET", `/api/trpc/${name}?input=${escaped(JSON.stringify(input))}`],
      ),
  );
  const pages = ["%00", "%ff"].flatMap((bad) =>
    [
      `/issues/demo/${bad}/1`,
      `/trains/demo/ms/${bad}`,
      `/issues?search=${bad}`,
      `/signed-out?because=${bad}`,
      `/login?token=${bad}`,
      `/api/auth/${bad}`,
      `/api/trpc/${bad}`,
      `/api/trpc/items.get?input=${bad}`,
    ].map((path): [string, string] => ["GET", path]),
  );

  expect(procedures.length).toBeGreaterThan(300);
  expect(await answeredOtherwise([...procedures, ...pages], (status) => status < 500)).toEqual([]);
});
