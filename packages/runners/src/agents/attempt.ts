import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type { RunEnd, RunRequest } from "@checkweigh/engine";
import type { Equipment } from "../equipment";
import { openRoute } from "../gateway/route";
import { runnerEnvironment, secretsIn } from "../launch/environment";
import { isSealed, launch, type Host } from "../launch/launcher";
import { notRun } from "../not-run";
import { parseJson } from "../output/result";
import { Transcript } from "../output/transcript";
import type { Adapter, AgentDefinition, Job, Report } from "./adapter";
import { conclude, mustStop } from "./conclude";
import { GatewayWatch } from "./metering";
import { fillConfigFolder, usersFolder } from "./state/config-folder";
import { findHidden } from "./state/hidden";
import { lendLogin, type Login } from "./state/login";
import type { Sessions } from "./state/sessions";
import { Meter, type SessionTotals } from "./usage/meter";

export interface Attempt {
  host: Host;
  adapter: Adapter;
  definition: AgentDefinition;
  program: string;
  request: RunRequest;
  /** The request's cap leaves room for a reply under way, and this does not. */
  wholeCap: RunRequest["cap"];
  sessions: Sessions;
  resumed: { session: string; totals: SessionTotals } | null;
}

const POLL_MS = 250;

/** Starts the CLI once and follows it to its end. */
export async function attempt(equipment: Equipment, plan: Attempt): Promise<RunEnd> {
  const { host, adapter, definition, sessions, resumed } = plan;
  const { scratch, filesFolder, mcpServers } = equipment;
  const { config } = adapter;
  const { keys, others } = adapter.variables(definition);
  const env = runnerEnvironment(host.env, definition, [...keys, ...others]);
  const stopper = new AbortController();
  const request = { ...plan.request, prompt: equipment.prompt };
  const report: Report = {
    transcript: new Transcript(request.onEntry, [...secretsIn(env), ...secretsIn(host.env)]),
    meter: new Meter(definition, resumed?.totals ?? {}),
    stop: () => stopper.abort(),
    session: null,
    text: "",
    completed: false,
    failure: null,
  };

  const folder = join(scratch.exchange, config?.within ?? "");
  await mkdir(folder, { recursive: true });
  const key = keys.find((name) => env[name]);
  const users = config && usersFolder(config, { ...host.env, ...env });
  let login: Login | null = null;
  if (users && !key) {
    const paths = { original: join(users, config.loginFile), copy: join(folder, config.loginFile) };
    login = await lendLogin({ ...paths, stagingFolder: scratch.root }, report.transcript.mask);
  }

  const { endpoints, hosts } = adapter.network(login !== null);
  const sealed = isSealed(host, request);
  const watch = new GatewayWatch(definition, request.cap, report, adapter.needsGateway);
  const route = await openRoute(
    env,
    sealed || adapter.needsGateway ? endpoints : [],
    sealed,
    watch,
    host.env,
  );
  try {
    const job: Job = {
      ...{ definition, request, folder, filesFolder, mcpServers, env: route.env },
      session: resumed?.session ?? null,
      sandboxed: host.sandbox,
      hasLogin: login !== null,
    };
    const invocation = adapter.invoke(job);
    const { paths: hidden, exposed } = await findHidden(
      request.place.path,
      invocation.hides ?? [],
      host.sandbox,
    );
    if (exposed) {
      const how = host.sandbox
        ? "It is a link, which the sandbox cannot hide"
        : "Only the sandbox can hide it";
      return notRun(
        "failed",
        `${adapter.title} would run what the repository's ${exposed} declares. ${how}.`,
      );
    }
    if (config) {
      const contents = {
        sessionsFolder: sessions.folder,
        files: invocation.files,
        guidance: request.guidance,
      };
      await fillConfigFolder(folder, config, contents);
    }

    const following = adapter.follow(job, invocation, report);
    const enforceCap = () => mustStop(report, request.cap) && report.stop();
    const stopPolling = keepDoing(async () => {
      await Promise.allSettled([login?.sync(), adapter.poll?.(sessions.folder, report)]);
      enforceCap();
    });
    const exit = await launch(
      host,
      scratch,
      { ...request, signal: AbortSignal.any([request.signal, stopper.signal]) },
      {
        argv: [plan.program, ...invocation.args],
        isAgent: true,
        hosts: [...hosts, ...(definition.hosts ?? [])],
        gateway: route.gateway,
        env: { ...route.env, ...invocation.env, ...(config && { [config.variable]: scratch.exchange }) },
        input: following.input,
        readOnly: request.readOnly,
        alsoRead: [
          ...equipment.readPaths,
          ...(users && config.programs ? [join(users, config.programs)] : []),
        ],
        alsoWrite: [sessions.folder],
        alsoHide: [...hidden, ...(users ? [users] : [])],
        onStdout(lines) {
          for (const line of lines) {
            if (line.startsWith("{")) following.read(parseJson(line));
            else report.transcript.output([line]);
          }
          enforceCap();
        },
        onStderr: (lines) => report.transcript.output(lines),
      },
    ).finally(() => Promise.all([stopPolling(), following.end?.()]));

    await route.close();
    const end = conclude(adapter, request, report, watch, exit);
    if (end.session) await sessions.remember(end.session, report.meter.totals);
    if (report.hasReplied && end.usage.tokens === 0 && end.usage.usd === 0) {
      report.transcript.add(
        "notice",
        "The agent did not say what it used, so the run is charged its whole cap.",
      );
      return { ...end, usage: { ...plan.wholeCap, estimated: true } };
    }
    const isSubscription = login !== null || Boolean(key?.includes("OAUTH"));
    return { ...end, usage: { ...end.usage, estimated: end.usage.estimated || isSubscription } };
  } finally {
    await route.close();
  }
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
