import type { CommandOf } from "../../rules/commands/catalog";
import { paragraphs } from "../../rules/prompts/parts";
import { promptText, type Prompt } from "../../rules/prompts/prompt";
import type { Risk } from "../../rules/risk/risk";
import { spent, type RunRecord } from "../../rules/runs/report";
import { sourcesOf, type Mentions } from "../../rules/runs/sources";
import { DAY, dayOf, isAfter, MINUTE, plus } from "../../words/instant";
import { counted } from "../../words/text/counted";
import { clip } from "../../words/text/neutralise";
import type { Limit } from "../facts";
import type { PlanDraft } from "../plan/build";
import type { PlanInput } from "../plan/input";
import { stuck, wait, type Decision, type Waiting } from "../plan/plan";
import type { ItemState } from "../state";
import type { NoTerms, Terms, Transition } from "../terms";
import { committed, fits, total } from "./budget";
import { coolDown } from "./false-starts";

type RunCommand = CommandOf<"agent.run">;

export type RunSpec = Pick<RunCommand, "role" | "base"> &
  Partial<
    Pick<RunCommand, "reviewer" | "mergeParent" | "carry" | "todos" | "withholdsSecrets" | "showsDiffFrom">
  > & {
    prompt: Prompt;
    runner?: string | null;
    resumes?: boolean;
  };

export interface RunBatch<T extends Terms> {
  transition: Transition<T>;
  summary: string;
  /** Run at once, as many as the day's budget allows. */
  runs: RunSpec[];
  mentions: Mentions;
  build(draft: PlanDraft<T>): Decision<T>;
}

/** Everything that stands between wanting a run and starting one. Every run is planned here. */
export function planRuns<T extends Terms>(input: PlanInput, batch: RunBatch<T>): Decision<T> {
  const { state, policy, capacity } = input;
  const cap = policy.budget.run;
  const runners = batch.runs.map((run) => pickRunner(input, run.runner));
  const room = batch.runs.filter((_, index) => {
    const caps = total(...Array.from({ length: index + 1 }, () => cap));
    return (
      fits(total(committed(capacity.today), caps), policy.budget.day) &&
      fits(total(spent(state.runs), caps), issueBudget(input))
    );
  }).length;

  const obstacle =
    breaker(input) ??
    lifetimeLimit(input, batch) ??
    runners.find((runner) => typeof runner !== "string") ??
    (room === 0 ? waitForBudget(input) : null) ??
    coolDown(input) ??
    (capacity.agent ? null : waitForAgent(input));
  if (obstacle) return obstacle;

  const sources = sourcesOf(batch.mentions);
  const commands = batch.runs.slice(0, room).map((run, index): RunCommand => {
    const runner = String(runners[index]);
    const { role, base, reviewer = null, mergeParent = null, carry = null, todos = [] } = run;
    const earlier = state.runs.findLast((one) => one.role === role && one.reviewer === reviewer);
    const malformed = earlier?.report?.failure?.cause === "malformed" ? earlier.report.failure.message : null;
    return {
      kind: "agent.run",
      id: `${state.token}-r${state.runs.length + index + 1}`,
      ...{ role, runner, reviewer, base, mergeParent, carry, todos, cap },
      ...(run.withholdsSecrets && { withholdsSecrets: true }),
      ...(run.showsDiffFrom && { showsDiffFrom: run.showsDiffFrom }),
      ...(sources && { sources }),
      prompt: paragraphs(
        promptText(run.prompt, role, policy, input.snapshot.repository.capabilities.name),
        malformed && `${malformed} Give it again, in the form asked for.`,
      ),
      resume: run.resumes && earlier?.runner === runner ? (earlier.report?.session ?? null) : null,
    };
  });
  return batch.build({
    transition: batch.transition,
    summary: batch.summary,
    commands,
    agent: capacity.agent,
  });
}

export function waitForAgent({ policy, capacity: { place, isBackedUp } }: PlanInput): Waiting {
  const limit = place.agentLimit ? `; this repository may have ${place.agentLimit} at once` : "";
  const summary = isBackedUp
    ? `Queued: no new work starts while ${place.maxWaiting} finished items wait to merge.`
    : `Queued for a free agent${limit}.`;
  return wait({ reason: "agent", summary, patienceMs: policy.deadlines.agent * MINUTE, place });
}

function wasUnavailable({ report }: RunRecord): boolean {
  return report?.failure?.cause === "unavailable";
}

function breaker({ state, policy }: PlanInput): Waiting | null {
  if (state.setbacks.failures < policy.limits.failures) return null;
  const last = state.runs.findLast(
    ({ report }) => report?.failure ?? report?.tests.some(({ passed }) => !passed),
  )?.report;
  const failed = last?.tests.find(({ passed }) => !passed);
  const why = last?.failure?.message ?? `\`${failed?.command}\` did not pass. ${failed?.cause ?? ""}`.trim();
  return stuck(
    "limit",
    `${counted(state.setbacks.failures, "run")} failed in a row. The last: ${clip(why, 500)}`,
  );
}

function issueBudget({ state, policy }: PlanInput): { usd: number; tokens: number } {
  const times = 1 + state.extensions.budget;
  return { usd: policy.budget.issue.usd * times, tokens: policy.budget.issue.tokens * times };
}

/** These count over the item's whole life: no restart or reset clears them. */
function lifetimeLimit<T extends Terms>(input: PlanInput, batch: RunBatch<T>): Decision<T> | null {
  const { state, policy } = input;
  const count = state.runs.filter((run) => !wasUnavailable(run)).length;
  if (count >= policy.limits.runs * (1 + state.extensions.runs)) {
    return batch.build(
      extension(
        state,
        "runs",
        policy.risk.passLimit,
        `Allow ${counted(policy.limits.runs, "more run")}`,
        `It has had ${counted(count, "run")}.`,
      ),
    );
  }
  const used = spent(state.runs);
  if (fits(total(used, policy.budget.run), issueBudget(input))) return null;
  const { usd, tokens } = policy.budget.issue;
  const why = `It has used $${used.usd.toFixed(2)} and ${used.tokens} tokens; another run could pass its budget.`;
  return batch.build(
    extension(state, "budget", policy.risk.passBudget, `Allow $${usd} and ${tokens} tokens more`, why),
  );
}

export function extension(
  state: ItemState,
  limit: Limit,
  risk: Risk,
  summary: string,
  message: string,
): PlanDraft<NoTerms> {
  return {
    transition: `extend.${limit}`,
    summary,
    findings: [{ code: "limit", risk, message }],
    restsOn: { subject: `${summary}, ${state.extensions[limit]}` },
    facts: [{ type: "limit.extended", limit }],
  };
}

function pickRunner(
  { policy, capacity, now }: PlanInput,
  asked: string | null | undefined,
): string | Waiting {
  const wanted = asked ?? policy.runner ?? capacity.defaultRunner;
  const candidates = policy.fallbackRunner ? [wanted, policy.fallbackRunner] : [wanted];
  const unknown = candidates.find((name) => !capacity.runners.includes(name));
  if (unknown)
    return stuck(
      "runner",
      `This server has no runner named ${unknown}. It has: ${capacity.runners.join(", ")}.`,
    );

  const pauses = candidates.map((name) => capacity.pausedRunners[name]);
  const free = candidates.find((_, index) => {
    const pause = pauses[index];
    return !pause || (pause.until !== null && !isAfter(pause.until, now));
  });
  if (free) return free;
  const [until] = pauses.flatMap((pause) => pause?.until ?? []).sort((a, b) => (isAfter(a, b) ? 1 : -1));
  const summary = `The runner ${wanted} is paused${until ? ` until ${until}` : ""}. ${pauses[0]?.message}`;
  return wait({ reason: "runner", summary, patienceMs: until ? DAY : null, until });
}

function waitForBudget({ policy, capacity, now }: PlanInput): Waiting {
  const tomorrow = plus(`${dayOf(now)}T00:00:00Z`, DAY);
  const mayBeFreed = fits(total(capacity.today.settled, policy.budget.run), policy.budget.day);
  return wait({
    reason: "budget",
    summary: mayBeFreed
      ? "The rest of the day's budget is reserved by other runs."
      : "The day's budget is spent. It renews at 00:00 UTC.",
    patienceMs: DAY + MINUTE,
    until: mayBeFreed ? plus(now, 2 * MINUTE) : tomorrow,
  });
}

/** The read-only runs that the planner has yet to act on. */
export function unreadRuns(state: ItemState): (RunRecord & { report: NonNullable<RunRecord["report"]> })[] {
  return state.runs.flatMap((run) =>
    run.report && state.unread.includes(run.id) ? [{ ...run, report: run.report }] : [],
  );
}
