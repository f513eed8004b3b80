import type { RunEnd, RunRequest } from "@checkweigh/engine";
import { withEquipment } from "../equipment";
import type { Host } from "../launch/launcher";
import { notRun } from "../not-run";
import type { AgentDefinition } from "./adapter";
import { adapters } from "./adapters/all";
import { attempt, type Attempt } from "./attempt";
import { isUnknownSession } from "./failure";
import { notFound, programOf } from "./readiness";
import { collectSessions, isSessionId, openSessions } from "./state/sessions";

/** A reply's cost is known only once it is spent, so a CLI is stopped with room in its cap for the one under way. */
const USABLE_SHARE = 0.9;

function withHeadroom(request: RunRequest): RunRequest {
  const { usd, tokens } = request.cap;
  return { ...request, cap: { usd: usd * USABLE_SHARE, tokens: Math.ceil(tokens * USABLE_SHARE) } };
}

export async function runAgent(
  host: Host,
  definition: AgentDefinition,
  request: RunRequest,
): Promise<RunEnd> {
  const adapter = adapters[definition.kind];
  const program = programOf(host.env, definition);
  if (!program) return notRun("loginFailed", notFound(definition));
  if (request.cap.usd <= 0 || request.cap.tokens <= 0)
    return notRun("overBudget", "No budget is left for a run.");

  await collectSessions(host.stateDir);
  const sessions = await openSessions(host.stateDir, request.place.path, definition.kind);
  const start = (resumed: Attempt["resumed"]) =>
    withEquipment(host, request, (equipment) =>
      attempt(equipment, {
        host,
        adapter,
        definition,
        program,
        request: withHeadroom(request),
        wholeCap: request.cap,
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
