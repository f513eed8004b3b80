import type { Allowance, Usage } from "@checkweigh/domain";
import type { RunEnd, RunRequest } from "@checkweigh/engine";
import { describeExit, succeeded, type Ending } from "../launch/describe-exit";
import { resultIn } from "../output/result";
import type { Adapter, Report } from "./adapter";
import { classify, resetTimeIn } from "./failure";
import { isSessionId } from "./state/sessions";

function reaches(usage: Usage, cap: Allowance): boolean {
  return (usage.usd > 0 && usage.usd >= cap.usd) || (usage.tokens > 0 && usage.tokens >= cap.tokens);
}

/** A CLI whose turn is over spends no more, so it is left to exit. */
export function mustStop({ meter, completed }: Report, cap: Allowance): boolean {
  return !completed && reaches(meter.usage, cap);
}

/** How a run went. It has finished only if the CLI said so and exited cleanly. */
export function conclude(adapter: Adapter, request: RunRequest, report: Report, exit: Ending): RunEnd {
  const { transcript, failure } = report;
  const { usage } = report.meter;
  const end = { usage, session: isSessionId(report.session) ? report.session : null };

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
  const status = said === "outOfCredit" ? said : (failure?.status ?? said);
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
