import type { Allowance, Usage } from "@checkweigh/domain";
import type { Watch } from "../gateway/gateway";
import type { AgentDefinition, Report } from "./adapter";
import { fromEpoch } from "./failure";
import { Meter } from "./usage/meter";

/** A wait longer than this is better spent by the fleet, which frees the agent and can use another runner. */
const LONGEST_RETRY_SECONDS = 120;

export function reaches(usage: Usage, cap: Allowance): boolean {
  return (usage.usd > 0 && usage.usd >= cap.usd) || (usage.tokens > 0 && usage.tokens >= cap.tokens);
}

/** What the gateway sees of a run. The agent cannot alter it, and it covers calls that the CLI does not report. */
export class GatewayWatch implements Watch {
  readonly meter: Meter;
  /** Of the provider's last answer. */
  status: number | null = null;

  constructor(
    definition: AgentDefinition,
    private readonly cap: Allowance,
    private readonly report: Report,
    /** The CLI would sit out a usage limit in silence. */
    private readonly endsLongWaits = false,
  ) {
    this.meter = new Meter(definition, {});
  }

  mayAsk(): boolean {
    if (!reaches(this.meter.usage, this.cap)) return true;
    this.report.failure = { status: "overBudget", message: "" };
    this.report.stop();
    return false;
  }

  onAnswer(status: number, headers: Headers): void {
    this.status = status;
    const now = Date.now() / 1000;
    const resetsAt =
      Number(headers.get("anthropic-ratelimit-unified-reset")) || now + Number(headers.get("retry-after"));
    const seconds = Math.round(resetsAt - now);
    if (status !== 429 || !this.endsLongWaits || !(seconds > LONGEST_RETRY_SECONDS && seconds < 1e8)) return;
    this.report.resetsAt = fromEpoch(resetsAt);
    this.report.failure = {
      status: "usageLimit",
      message: `The provider answered 429, and asks for a wait of ${seconds} s.`,
    };
    this.report.stop();
  }

  /** The CLI's own figures are the more exact, unless they leave something out. */
  usageBeside(reported: Usage): Usage {
    const seen = this.meter.usage;
    if (seen.tokens <= reported.tokens) return reported;
    const isPriced = reported.usd >= seen.usd;
    return {
      tokens: seen.tokens,
      usd: Math.max(seen.usd, reported.usd),
      estimated: !isPriced || reported.estimated,
    };
  }
}
