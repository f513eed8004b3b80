import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type { RunEnd, RunRequest } from "@checkweigh/engine";
import { runnerEnvironment, secretsIn } from "../launch/environment";
import { isSealed, launch, type Host } from "../launch/launcher";
import type { Scratch } from "../launch/scratch";
import { parseJson } from "../output/result";
import { Transcript } from "../output/transcript";
import type { Adapter, AgentDefinition, Report } from "./adapter";
import { conclude, mustStop } from "./conclude";
import { behindProxy } from "./provider";
import { fillConfigFolder, usersFolder } from "./state/config-folder";
import { lendLogin } from "./state/login";
import type { Sessions } from "./state/sessions";
import { Meter, type SessionTotals } from "./usage/meter";

export interface Attempt {
  host: Host;
  adapter: Adapter;
  definition: AgentDefinition;
  program: string;
  request: RunRequest;
  sessions: Sessions;
  resumed: { session: string; totals: SessionTotals } | null;
}

const POLL_MS = 250;

/** Starts the CLI once and follows it to its end. */
export async function attempt(scratch: Scratch, plan: Attempt): Promise<RunEnd> {
  const { host, adapter, definition, request, sessions, resumed } = plan;
  const { keys, others } = adapter.variables(definition);
  const env = runnerEnvironment(host.env, definition, [...keys, ...others]);
  const stopper = new AbortController();
  const report: Report = {
    transcript: new Transcript(request.onEntry, [...secretsIn(env), ...secretsIn(host.env)]),
    meter: new Meter(definition, resumed?.totals ?? {}),
    stop: () => stopper.abort(),
    session: null,
    text: "",
    completed: false,
    failure: null,
  };

  const key = keys.find((name) => env[name]);
  const users = usersFolder(adapter, { ...host.env, ...env });
  const { loginFile, variable, programs } = adapter.config;
  const loginPaths = { original: join(users, loginFile), copy: join(scratch.exchange, loginFile) };
  const login = key
    ? null
    : await lendLogin({ ...loginPaths, stagingFolder: scratch.root }, report.transcript.mask);
  const { endpoints, hosts } = adapter.network(login !== null);
  const { env: inside, providers } = behindProxy(env, isSealed(host, request) ? endpoints : []);
  const job = { definition, request, env: inside, sandboxed: host.sandbox, hasLogin: login !== null };
  const invocation = adapter.invoke({ ...job, session: resumed?.session ?? null });
  await fillConfigFolder(scratch.exchange, adapter, {
    sessionsFolder: sessions.folder,
    files: invocation.files,
  });

  const enforceCap = () => mustStop(report, request.cap) && report.stop();
  const stopPolling = keepDoing(async () => {
    await Promise.allSettled([login?.sync(), adapter.poll?.(sessions.folder, report)]);
    enforceCap();
  });
  const exit = await launch(
    { ...host, hiddenPaths: [...host.hiddenPaths, users] },
    scratch,
    { ...request, signal: AbortSignal.any([request.signal, stopper.signal]) },
    {
      argv: [plan.program, ...invocation.args],
      isAgent: true,
      hosts: [...hosts, ...(definition.hosts ?? [])],
      providers,
      env: { ...inside, ...invocation.env, [variable]: scratch.exchange },
      input: invocation.prompt,
      readOnly: request.readOnly,
      alsoRead: [join(users, programs)],
      alsoWrite: [sessions.folder],
      onStdout(lines) {
        for (const line of lines) {
          if (line.startsWith("{")) adapter.read(parseJson(line), report);
          else report.transcript.output([line]);
        }
        enforceCap();
      },
      onStderr: (lines) => report.transcript.output(lines),
    },
  ).finally(stopPolling);

  const end = conclude(adapter, request, report, exit);
  if (end.session) await sessions.remember(end.session, report.meter.totals);
  const isSubscription = login !== null || Boolean(key?.includes("OAUTH"));
  return { ...end, usage: { ...end.usage, estimated: end.usage.estimated || isSubscription } };
}

/** Repeats `work` until the returned function is called, and then does it once more. */
function keepDoing(work: () => Promise<void>): () => Promise<void> {
  const stopper = new AbortController();
  const loop = (async () => {
    while (await pause(POLL_MS, true, { signal: stopper.signal }).catch(() => false)) await work();
    await work();
  })();
  return () => {
    stopper.abort();
    return loop;
  };
}
