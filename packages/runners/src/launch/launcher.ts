import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import type { Readable } from "node:stream";
import type { Launch, McpServerDefinition } from "@checkweigh/engine";
import type { Gateway } from "../gateway/gateway";
import { BRIDGE, PROXY_VARIABLES } from "../network/bridge";
import type { Destinations } from "../network/destinations";
import { startProxy } from "../network/proxy";
import { credentialPaths } from "../sandbox/credentials";
import { confine } from "../sandbox/sandbox";
import type { Ending } from "./describe-exit";
import { baseEnvironment, homeOf, type Variables, type WorkerEnv } from "./environment";
import { furnishHome } from "./private-home";
import { canWatch, withRoomToClear } from "./resources";
import type { Scratch } from "./scratch";
import { besideServices } from "./services";
import { openInput } from "./stdio";
import { supervise, type Exit, type Supervised } from "./supervise";

export interface Host {
  stateDir: string;
  sandbox: boolean;
  /** Unreadable in the sandbox, but for the folders inside them that a launch is given. */
  hiddenPaths: string[];
  /** Seals a program's network also where its request names no hosts. */
  alwaysSeals?: boolean;
  /** What such a program may then reach. */
  defaultHosts?: string[];
  privateHosts?: Destinations["privateHosts"];
  resolve?: Destinations["resolve"];
  mcpServers?: Record<string, McpServerDefinition>;
  /** The worker's environment. */
  env: WorkerEnv;
}

export interface Program extends Pick<Supervised, "argv" | "onStdout" | "onStderr"> {
  input: string | Readable;
  env: Variables;
  readOnly: boolean;
  alsoRead?: string[];
  alsoWrite?: string[];
  alsoHide?: string[];
  /** For a sealed agent: what its runner needs, whatever the repository allows. */
  hosts?: string[];
  gateway?: Gateway;
  /** It is an agent, and runs even if a service does not start. */
  isAgent?: true;
}

/** A file that vanishes while the sandbox is being built fails that attempt, before the program has begun. */
const ATTEMPTS = 4;

/** A repository's variable must not move an agent's key, or the way out of the sandbox. */
const NOT_FOR_AGENTS = /^(ANTHROPIC|CLAUDE|OPENAI|CODEX|PI|GEMINI|GOOGLE_GEMINI|OPENCODE)_|_PROXY$/i;

export function isSealed(host: Host, request: Launch): boolean {
  return request.allowedHosts !== undefined || Boolean(host.alwaysSeals);
}

/** Null if its network is open. */
export function hostsOf(host: Host, request: Launch): string[] | null {
  return isSealed(host, request) ? (request.allowedHosts ?? host.defaultHosts ?? []) : null;
}

/** The one way in which an untrusted program is started. */
export async function launch(
  host: Host,
  scratch: Scratch,
  request: Launch,
  program: Program,
): Promise<Ending> {
  if (request.resources && !canWatch(request.resources))
    return { kind: "notStarted", reason: "limits.memoryMb and limits.processes need Linux." };
  const hosts = hostsOf(host, request);
  if (!hosts) return confineAndRun(host, scratch, request, program, null);
  if (!host.sandbox || process.platform !== "linux")
    return { kind: "notStarted", reason: "Its network is to be sealed, which needs the sandbox, on Linux." };

  const allowed = [...hosts, ...(program.hosts ?? [])];
  const destinations = { allowed, privateHosts: host.privateHosts ?? [], resolve: host.resolve };
  const proxy = await startProxy(scratch.root, destinations, program.gateway, (text) =>
    request.onEntry({ at: new Date().toISOString(), kind: "notice", text }),
  );
  try {
    const sealed = { ...program, env: { ...program.env, ...PROXY_VARIABLES } };
    return { ...(await confineAndRun(host, scratch, request, sealed, proxy.socket)), refused: proxy.refused };
  } finally {
    await proxy.close();
  }
}

/** The repository's variables are set inside the sandbox: outside it, one such as LD_PRELOAD would act on bubblewrap. */
function commandOf({ env = {}, services = [] }: Launch, program: Program): string[] {
  const assignments = Object.entries(env)
    .filter(([name]) => !(name in program.env) && !(program.isAgent && NOT_FOR_AGENTS.test(name)))
    .map(([name, value]) => `${name}=${value}`);
  const argv = besideServices(program.argv, services, !program.isAgent);
  // A program's path may hold "=", which `env` would take for one more assignment.
  return assignments.length > 0
    ? ["/usr/bin/env", ...assignments, "/bin/sh", "-c", 'exec "$@"', "sh", ...argv]
    : argv;
}

async function confineAndRun(
  host: Host,
  scratch: Scratch,
  request: Launch,
  program: Program,
  proxy: string | null,
): Promise<Exit> {
  const { place, signal, timeLimitMs, stallLimitMs } = request;
  const argv = commandOf(request, program);
  if (signal.aborted) return { kind: "stopped", why: "cancelled" };
  if (!existsSync(place.path)) return { kind: "notStarted", reason: `${place.path} does not exist.` };
  const resources = await withRoomToClear(request.resources, place.path);
  await mkdir(place.cachePath, { recursive: true });
  await furnishHome(scratch.home, homeOf(host.env));
  const env = { ...baseEnvironment(host.env, place.cachePath), ...program.env, HOME: scratch.home };
  const writable = [place.cachePath, scratch.home, scratch.exchange, ...(program.alsoWrite ?? [])];
  const readable = [...place.readPaths, ...(program.alsoRead ?? [])];
  (program.readOnly ? readable : writable).push(place.path);
  const rules = {
    cwd: place.path,
    tmp: scratch.tmp,
    home: homeOf(host.env),
    writable,
    readable,
    hidden: [host.stateDir, ...host.hiddenPaths, ...(program.alsoHide ?? []), ...credentialPaths(host.env)],
    proxy,
    mentions: [...argv, ...Object.values(env), homeOf(host.env)].join("\n"),
  };

  const input = await openInput(scratch.root, program.input);
  try {
    for (let attempt = 1; ; attempt++) {
      const confined = host.sandbox ? confine(rules, host.env) : { wrapper: [], tmp: scratch.tmp };
      if ("reason" in confined) return { kind: "notStarted", reason: confined.reason };
      const exit = await supervise(scratch, {
        ...program,
        argv,
        stdin: input.descriptor,
        wrapper: [...confined.wrapper, ...(proxy ? BRIDGE : [])],
        resources,
        folders: [place.path, scratch.root],
        cwd: place.path,
        // Claude Code ignores TMPDIR on macOS, where the sandbox lets it write nowhere else.
        env: { ...env, TMPDIR: confined.tmp, CLAUDE_CODE_TMPDIR: confined.tmp },
        timeLimitMs,
        stallLimitMs,
        signal,
      });
      if (exit.kind !== "notStarted" || !host.sandbox || attempt === ATTEMPTS) return exit;
    }
  } finally {
    input.close();
  }
}
