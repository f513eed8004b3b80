import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Readiness, RunnerDefinition } from "@checkweigh/engine";
import { inUse } from "../gateway/stand-ins";
import { homeOf, runnerEnvironment, type WorkerEnv } from "../launch/environment";
import { findProgram } from "../launch/find-program";
import { isRecord, parseJson } from "../output/result";
import type { Adapter, AgentDefinition } from "./adapter";
import { adapters } from "./adapters/all";
import { usersFolder } from "./state/config-folder";

export function programOf(workerEnv: WorkerEnv, { path, kind, env }: AgentDefinition): string | null {
  return findProgram(path ?? kind, { ...workerEnv, ...env });
}

export function notFound({ path, kind }: AgentDefinition): string {
  const { title, install } = adapters[kind];
  return `${title} was not found ${path ? `at ${path}` : "on the worker's PATH"}. Install it: ${install}`;
}

/** Whether a run could start and log in. It only looks: no program is run, and no provider is asked. */
export function readinessOf(definition: RunnerDefinition, workerEnv: WorkerEnv): Readiness {
  const hasHosts = Boolean(definition.hosts?.length);
  if (definition.kind === "command") return { status: "ready", detail: "a command", worksSealed: hasHosts };
  const program = programOf(workerEnv, definition);
  if (!program) return { status: "notFound", detail: notFound(definition), worksSealed: true };

  const adapter = adapters[definition.kind];
  const { keys, others } = adapter.variables(definition);
  const env = runnerEnvironment(workerEnv, definition, [...keys, ...others]);
  const key = keys.find((name) => env[name]);
  const login = key
    ? checkKey(key, env[key] ?? "")
    : checkLogin(adapter, { ...workerEnv, ...env }, definition.model);
  const { endpoints, hosts } = adapter.network(!key && "using" in login);
  const worksSealed = hasHosts || hosts.length > 0 || inUse(endpoints, env).length > 0;
  // Its own variables may hold a login of a kind that is not known here, such as for a cloud's models.
  const hasOwn = !adapter.config || Object.keys(env).some((name) => ![...keys, ...others].includes(name));
  if ("fault" in login && (key || !hasOwn)) {
    const detail = `${adapter.title} cannot log in. ${login.fault} To mend it, ${adapter.login}.`;
    return { status: "noLogin", detail, worksSealed: worksSealed || !key };
  }
  const [lacking] = Object.entries(adapter.needs ?? {}).filter(([name]) => !findProgram(name, workerEnv));
  return {
    status: "ready",
    detail: `${program}, with ${"using" in login ? login.using : "its own variables"}`,
    worksSealed,
    ...(lacking && { advice: `${adapter.title} needs ${lacking[1]}. Install it.` }),
  };
}

type Found = { using: string } | { fault: string };

function checkKey(name: string, key: string): Found {
  if (/[^!-~]|^["']/.test(key.trim()))
    return { fault: `${name} holds a space, a quote or another character that no key has.` };
  if (name === "ANTHROPIC_API_KEY" && key.startsWith("sk-ant-oat"))
    return { fault: `${name} holds a subscription's token, which is no API key.` };
  return { using: name };
}

function checkLogin({ config }: Adapter, env: WorkerEnv, model: string | undefined): Found {
  if (!config) return { fault: "No key is set." };
  const path = join(/* turbopackIgnore: true */ usersFolder(config, env), config.loginFile);
  const text = textOf(path);
  const login = parseJson(text ?? "");
  if (isRecord(login) && Object.keys(login).length > 0) {
    // A CLI that has many providers keeps a login under the name of each.
    const field = config.loginField ?? (config.hasLoginsByProvider && /^([^/]+)\//.exec(model ?? "")?.[1]);
    const own = field ? login[field] : login;
    if (isRecord(own) && !own.refreshToken && Number(own.expiresAt) < Date.now())
      return { fault: `The login in ${path} has expired.` };
    if (own) return { using: `the login in ${path}` };
  }
  if (text !== null) return { fault: `No key is set, and ${path} holds no login that it can use.` };
  const elsewhere = config.otherLogins?.find(({ file, word }) =>
    textOf(join(/* turbopackIgnore: true */ homeOf(env), file))?.includes(word),
  );
  return { fault: `No key is set, and there is no ${path}.${elsewhere ? ` ${elsewhere.why}` : ""}` };
}

function textOf(path: string): string | null {
  try {
    return readFileSync(/* turbopackIgnore: true */ path, "utf8");
  } catch {
    return null;
  }
}
