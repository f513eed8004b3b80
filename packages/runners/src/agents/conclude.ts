import type { Allowance } from "@checkweigh/domain";
import type { RunEnd, RunRequest } from "@checkweigh/engine";
import { describeExit, refusalsOf, succeeded, type Ending } from "../launch/describe-exit";
import { resultIn } from "../output/result";
import type { Adapter, Report } from "./adapter";
import { classify, resetTimeIn } from "./failure";
import { reaches, type GatewayWatch } from "./metering";
import { isSessionId } from "./state/sessions";

/** What the provider's last answer means, for a CLI that passes on only its text. */
const BY_STATUS: Record<number, "loginFailed" | "usageLimit"> = { 401: "loginFailed", 429: "usageLimit" };

/** A CLI whose turn is over spends no more, so it is left to exit. */
export function mustStop({ meter, completed }: Report, cap: Allowance): boolean {
  return !completed && reaches(meter.usage, cap);
}

/** How a run went. It has finished only if the CLI said so and exited cleanly. */
export function conclude(
  adapter: Adapter,
  request: RunRequest,
  report: Report,
  watch: GatewayWatch,
  ending: Ending,
): RunEnd {
  const { transcript, failure } = report;
  const usage = watch.usageBeside(report.meter.usage);
  const hasOverstayed = report.hasOverstayed && ending.kind === "stopped" && !request.signal.aborted;
  const exit: Ending = hasOverstayed ? { ...ending, kind: "exited", code: 0, signal: null } : ending;
  const end = { usage, session: isSessionId(report.session) ? report.session : null, ...refusalsOf(ending) };

  if (succeeded(exit) && report.completed && !failure) {
    const result = transcript.mask.value(report.result ?? resultIn(report.text));
    return { ...end, status: "finished", result, text: transcript.mask.text(report.text) };
  }
  if (reaches(usage, request.cap) || failure?.status === "overBudget") {
    const cap = `$${request.cap.usd.toFixed(2)} or ${request.cap.tokens} tokens`;
    return { ...end, status: "overBudget", message: `Was stopped at ${cap}, to stay within budget.run.` };
  }
  if (exit.kind === "stopped" && (request.signal.aborted || !failure?.status)) {
    return { ...end, status: exit.why, message: describeExit(exit, request) };
  }

  if (exit.kind === "overLimit") return { ...end, status: "failed", message: describeExit(exit, request) };
  const how = succeeded(exit) ? "Ended without finishing its turn." : describeExit(exit, request);
  const message = transcript.excerpt(failure?.message || `${how}\n${transcript.tail}`.trim());
  const said = classify(message);
  // An empty account can come as a 429, but no wait ends it.
  const status = said === "outOfCredit" ? said : (failure?.status ?? BY_STATUS[watch.status ?? 0] ?? said);
  switch (status) {
    case "usageLimit":
      return {
        ...end,
        status,
        message,
        resetsAt: report.resetsAt ?? resetTimeIn(message, new Date().toISOString()),
      };
    case "loginFailed":
      return { ...end, status, message: `${adapter.title} could not log in: ${adapter.login}.\n${message}` };
    case "outOfCredit":
      return {
        ...end,
        status: "loginFailed",
        message: `The account of ${adapter.title} has no credit left.\n${message}`,
      };
    case "failed":
      return { ...end, status, message };
  }
}
