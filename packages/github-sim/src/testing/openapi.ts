import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Ajv, type ValidateFunction } from "ajv";
import addFormats from "ajv-formats";

export interface RecordedExchange {
  method: string;
  /** A path or a whole URL, with or without `/api/v3` and a query string. */
  path: string;
  /** The route's OpenAPI name, such as `GET /repos/{owner}/{repo}`. It is found from the path if omitted. */
  route?: string;
  query?: Record<string, string>;
  /** The request's JSON. */
  body?: unknown;
  status?: number;
  /** The reply's JSON. */
  reply?: unknown;
}

interface Part {
  $ref?: string;
  name?: string;
  in?: string;
  schema?: object;
  content?: Record<string, { schema?: object }>;
}
interface Operation {
  parameters?: Part[];
  requestBody?: Part;
  responses: Record<string, Part>;
}
interface Spec {
  paths: Record<string, Record<string, Operation>>;
  webhooks: Record<string, { post: Operation }>;
  components: Record<string, Record<string, Part>>;
}

/** Parameters whose values may hold slashes. */
const SPANNING = ["ref", "path", "branch", "basehead", "tree_sha"];

/** One of GitHub's OpenAPI descriptions. Only the schemas that are used get compiled. */
class Description {
  readonly spec: Spec;
  private readonly ajv = new Ajv({
    strict: false,
    validateSchema: false,
    inlineRefs: false,
    logger: false,
    code: { optimize: false },
  });
  private readonly validators = new Map<object, ValidateFunction>();
  private readonly added = new Set<string>();

  constructor(packageName: string) {
    const path = createRequire(import.meta.url).resolve(`${packageName}/generated/api.github.com.json`);
    this.spec = JSON.parse(readFileSync(path, "utf8")) as Spec;
    addFormats(this.ajv, ["date-time"]);
  }

  follow(part: Part | undefined): Part | undefined {
    const [, , group = "", name = ""] = part?.$ref?.split("/") ?? [];
    return part?.$ref ? this.spec.components[group]?.[name] : part;
  }

  problems(label: string, part: Part | undefined, value: unknown): string[] {
    const schema = this.follow(part)?.content?.["application/json"]?.schema;
    if (!schema) return [];
    const validate = this.validators.get(schema) ?? this.ajv.compile(this.adapt(schema) as object);
    this.validators.set(schema, validate);
    return validate(value)
      ? []
      : (validate.errors ?? [])
          .slice(-5)
          .map(({ instancePath, message }) => `${label}${instancePath} ${message}`);
  }

  /** Turns OpenAPI's dialect into JSON Schema. GitHub's `oneOf` alternatives overlap, so they are read as `anyOf`. */
  private adapt(schema: unknown): unknown {
    if (Array.isArray(schema)) return schema.map((item) => this.adapt(item));
    if (typeof schema !== "object" || schema === null) return schema;
    const { $ref, nullable, oneOf, properties, ...rest } = schema as Record<string, unknown>;
    const each = (fields: object) =>
      Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, this.adapt(value)]));
    const adapted =
      typeof $ref === "string"
        ? { $ref: this.add($ref) }
        : {
            ...each({ ...rest, anyOf: oneOf ?? rest.anyOf, example: undefined, examples: undefined }),
            ...(properties ? { properties: each(properties) } : {}),
          };
    return nullable === true ? { if: { type: "null" }, else: adapted } : adapted;
  }

  private add($ref: string): string {
    const id = `urn:github:${$ref.split("/").at(-1)}`;
    if (this.added.has(id)) return id;
    this.added.add(id);
    this.ajv.addSchema(this.adapt(this.follow({ $ref })) as object, id);
    return id;
  }
}

let rest: Description | undefined;
let webhooks: Description | undefined;

/** What GitHub's OpenAPI description finds wrong with a REST request and its reply. GraphQL, git and LFS are skipped. */
export function checkExchange({
  method,
  path,
  route,
  query,
  body,
  status,
  reply,
}: RecordedExchange): string[] {
  const url = new URL(path, "http://localhost");
  if (/^(\/api)?\/graphql$/.test(url.pathname) || /^(git|lfs) /.test(route ?? "")) return [];
  const description = (rest ??= new Description("@octokit/openapi"));
  const verb = method.toLowerCase();
  const template =
    route?.split(" ")[1]?.replace(/\/contents$/, "/contents/{path}") ??
    templateOf(description.spec, verb, url.pathname);
  const operation = description.spec.paths[template ?? ""]?.[verb];
  const name = `${method} ${template ?? url.pathname}`;
  if (!operation) return [`${name} is not a route of GitHub's`];
  const known = (operation.parameters ?? [])
    .map((parameter) => description.follow(parameter))
    .filter((parameter) => parameter?.in === "query");
  const unknown = [...url.searchParams.keys(), ...Object.keys(query ?? {})].filter(
    (key) => !known.some((parameter) => parameter?.name === key),
  );
  const problems = unknown.map((key) => `${name} has no query parameter ${key}`);
  // A refused request may be malformed on purpose.
  if (body !== undefined && status !== 422)
    problems.push(...description.problems(`${name} request`, operation.requestBody, body));
  if (status === undefined) return problems;
  // The description lists only some of each route's refusals.
  if (status < 300 && !operation.responses[status]) problems.push(`${name} never answers ${status}`);
  return reply === undefined
    ? problems
    : [...problems, ...description.problems(`${name} ${status} reply`, operation.responses[status], reply)];
}

export function checkWebhook(event: string, payload: { action?: string }): string[] {
  const description = (webhooks ??= new Description("@octokit/openapi-webhooks"));
  const name = [event, payload.action].filter(Boolean).join("-").replaceAll("_", "-");
  const webhook = description.spec.webhooks[name];
  return webhook
    ? description.problems(`${name} payload`, webhook.post.requestBody, payload)
    : [`${name} is not a webhook of GitHub's`];
}

/** Of the templates that match, the one with the most fixed text. */
function templateOf({ paths }: Spec, verb: string, pathname: string): string | undefined {
  const path = pathname.replace(/^\/api\/v3/, "").replace(/^\/repositories\/\d+/, "/repos/owner/repo");
  const fixedLength = (template: string) => template.replace(/\{[^}]+\}/g, "").length;
  const pattern = (template: string) =>
    `^${template.replace(/\{([^}]+)\}/g, (_, name: string) => (SPANNING.includes(name) ? ".+" : "[^/]+"))}$`;
  return Object.keys(paths)
    .filter(
      (template) =>
        paths[template]?.[verb] &&
        path.startsWith(template.split("{")[0] ?? "") &&
        new RegExp(pattern(template)).test(path),
    )
    .sort((a, b) => fixedLength(b) - fixedLength(a))[0];
}
