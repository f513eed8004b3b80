import type { RunEnd, RunRequest } from "@checkweigh/engine";
import { findProgram } from "../launch/find-program";
import type { Host } from "../launch/launcher";
import { withScratch } from "../launch/scratch";
import { notRun } from "../not-run";
import type { Adapter, AgentDefinition } from "./adapter";
import { claude } from "./adapters/claude";
import { codex } from "./adapters/codex";
import { pi } from "./adapters/pi";
import { attempt, type Attempt } from "./attempt";
import { isUnknownSession } from "./failure";
import { collectSessions, isSessionId, openSessions } from "./state/sessions";

const adapters: Record<AgentDefinition["kind"], Adapter> = { claude, codex, pi };

/** A reply's cost is known only once it is spent, so a CLI is stopped with room in its cap for the one under way. */
const USABLE_SHARE = 0.9;

function withHeadroom(request: RunRequest): RunRequest {
  const { usd, tokens } = request.cap;
  return { ...request, cap: { usd: usd * USABLE_SHARE, tokens: Math.ceil(tokens * USABLE_SHARE) } };
}

export function programOf(host: Host, { path, kind, env }: AgentDefinition): string | null {
  return findProgram(path ?? kind, { ...host.env, ...env });
}

export async function runAgent(
  host: Host,
  definition: AgentDefinition,
  request: RunRequest,
): Promise<RunEnd> {
  const adapter = adapters[definition.kind];
  const program = programOf(host, definition);
  if (!program) {
    const where = definition.path ? `at ${definition.path}` : "on the worker's PATH";
    return notRun("loginFailed", `${adapter.title} was not found ${where}. Install it: ${adapter.install}`);
  }
  if (request.cap.usd <= 0 || request.cap.tokens <= 0)
    return notRun("overBudget", "No budget is left for a run.");

  await collectSessions(host.stateDir);
  const sessions = await openSessions(host.stateDir, request.place.path, definition.kind);
  const start = (resumed: Attempt["resumed"]) =>
    withScratch(host.stateDir, (scratch) =>
      attempt(scratch, {
        host,
        adapter,
        definition,
        program,
        request: withHeadroom(request),
        sessions,
        resumed,
      }),
    );

  const session = request.resume;
  if (session === null) return start(null);
  const totals = isSessionId(session) && (await sessions.recall(session));
  if (totals) {
    const end = await start({ session, totals });
    if (end.status !== "failed" || end.usage.tokens > 0 || !isUnknownSession(end.message)) return end;
  }
  const text = "The earlier session is not on this machine. Starting afresh.";
  request.onEntry({ at: new Date().toISOString(), kind: "notice", text });
  return start(null);
}
