import type { z } from "zod";
import type { Caller } from "../accounts/authenticate";
import type { Incoming, Operation, Reply } from "../http/exchange";
import { jsonBody } from "../http/server";
import { findRepo, fullName } from "../repos/lookup";
import { found, Refusal } from "../state/refusal";
import { sameName } from "../state/scope";
import { accountRoutes, appRoutes } from "./accounts";
import { actionsRoutes } from "./actions";
import { branchRoutes } from "./branches";
import { checkRoutes } from "./checks";
import { commentRoutes } from "./comments";
import { commitRoutes } from "./commits";
import { contentRoutes } from "./contents";
import { gitDataRoutes } from "./git-data";
import { issueRoutes } from "./issues";
import { labelRoutes } from "./labels";
import { markdownRoutes } from "./markdown";
import { pullRoutes } from "./pulls";
import { relationRoutes } from "./relations";
import { repoRoutes } from "./repos";
import { reviewRoutes } from "./reviews";
import type { Call, RepoCall, RestServices } from "./route";

export type { RestServices };

const REPO = "/repos/{owner}/{repo}";

/** The first match wins, so a route with a fixed word comes before one that would take it as a parameter. */
const repoScoped = {
  ...repoRoutes,
  ...commentRoutes,
  ...issueRoutes,
  ...labelRoutes,
  ...relationRoutes,
  ...reviewRoutes,
  ...pullRoutes,
  ...checkRoutes,
  ...actionsRoutes,
  ...commitRoutes,
  ...gitDataRoutes,
  ...contentRoutes,
  ...branchRoutes,
};

const routes = [
  ...Object.entries(appRoutes).map(([key, handle]) => compile(key, handle, true)),
  ...Object.entries({ ...accountRoutes, ...markdownRoutes }).map(([key, handle]) =>
    compile(key, handle, false),
  ),
  ...Object.entries(repoScoped).map(([key, handle]) =>
    compile(key.replace(" ", ` ${REPO}`).replace(/\/$/, ""), inRepo(handle), false),
  ),
];

export const routeNames: string[] = routes.map((route) => route.name);

export function restOperation(incoming: Incoming, caller: Caller, services: RestServices): Operation {
  const { method, url, headers } = incoming;
  const path = url.pathname.slice("/api/v3".length).replace(/\/$/, "");
  // A repository's id stands in for its name, behind an owner that no account can have.
  const line = `${method} ${path.replace(/^\/repositories\//, "/repos/@/")}`;
  const route = found(
    routes.find(({ pattern }) => pattern.test(line)),
    `Not Found: the simulator has no route for ${method} ${path}`,
  );
  if (route.needsJwt !== caller.isJwt)
    throw new Refusal(401, route.needsJwt ? "A JSON web token could not be decoded" : "Bad credentials");
  const params = route.pattern.exec(line)?.groups ?? {};
  const query = Object.fromEntries(url.searchParams);
  const body = jsonBody(incoming) ?? {};
  const call = {
    services,
    url,
    query,
    accept: headers.accept ?? "",
    param: (name: string) => decodeURIComponent(params[name] ?? ""),
    body: <T>(schema: z.ZodType<T>) => parse(schema, body),
  };
  return {
    request: {
      method,
      path,
      query,
      route: route.name,
      login: caller.login,
      body: body as Record<string, unknown>,
      isWrite: method !== "GET" && !route.needsJwt && path !== "/markdown",
    },
    quota: route.needsJwt || path === "/rate_limit" ? null : "core",
    perform: (scope) => {
      if (caller.lacks?.includes("checks") && /\/check-(runs|suites)\b/.test(route.name))
        throw new Refusal(403, "Resource not accessible by personal access token");
      try {
        return route.handle({ ...call, scope });
      } catch (error) {
        throw error instanceof Refusal && error.status === 301 ? redirect(error, method, path) : error;
      }
    },
  };
}

function compile(key: string, handle: (call: Call) => Reply, needsJwt: boolean) {
  const source = key.replace(
    /\{(\w+)(\+?)\}/g,
    (_, name: string, greedy: string) =>
      `(?<${name}>${greedy ? ".+" : /_(id|number)$/.test(name) ? "\\d+" : "[^/]+"})`,
  );
  return { name: key.replaceAll("+", ""), pattern: new RegExp(`^${source}$`), handle, needsJwt };
}

function inRepo(handle: (call: RepoCall) => Reply): (call: Call) => Reply {
  return (call) => {
    const { scope, url, param } = call;
    if (param("owner") === "@") return handle({ ...call, repo: found(scope.db.repos.get(param("repo"))) });
    const name = `${param("owner")}/${param("repo")}`;
    const repo = found(findRepo(scope, name));
    if (sameName(fullName(repo), name)) return handle({ ...call, repo });
    const location = `${scope.origin}${url.pathname.replace(/\/repos\/[^/]+\/[^/]+/, `/repositories/${repo.id}`)}${url.search}`;
    throw new Refusal(301, "Moved Permanently", undefined, { location });
  };
}

/** A write is redirected with 307, so that clients keep its method. A moved issue keeps the rest of the path. */
function redirect({ message, headers: { location = "" } }: Refusal, method: string, path: string): Refusal {
  const rest = location.includes("/repositories/") ? "" : (/\/issues\/\d+(\/.*)$/.exec(path)?.[1] ?? "");
  return new Refusal(method === "GET" ? 301 : 307, message, undefined, { location: location + rest });
}

function parse<T>(schema: z.ZodType<T>, body: unknown): T {
  const result = schema.safeParse(body);
  if (result.success) return result.data;
  const problems = result.error.issues.map(
    ({ path, message }) => `For '${path.join("/") || "the body"}': ${message}.`,
  );
  throw new Refusal(422, `Invalid request.\n\n${problems.join("\n")}`);
}
