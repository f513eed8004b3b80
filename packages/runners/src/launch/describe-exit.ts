import type { Launch } from "@checkweigh/engine";
import type { Exit } from "./supervise";

/** `refused` has the hosts that a sealed program asked for in vain. */
export type Ending = Exit & { refused?: string[] };

type Limits = Pick<Launch, "timeLimitMs" | "stallLimitMs" | "resources">;

/** How a program ended, in a sentence or two. */
export function describeExit(exit: Ending, limits: Limits): string {
  const refused = exit.refused?.length
    ? ` The sandbox refused it ${exit.refused.join(", ")}; see network.allow.`
    : "";
  return howItEnded(exit, limits) + refused;
}

export function refusalsOf({ refused }: Ending): { refusedHosts?: string[] } {
  return refused?.length ? { refusedHosts: refused } : {};
}

/** Whether the sandbox stopped it or refused it something. */
export function wasConfined(exit: Ending): boolean {
  return exit.kind === "overLimit" || Boolean(exit.refused?.length);
}

function howItEnded(exit: Exit, limits: Limits): string {
  switch (exit.kind) {
    case "exited":
      return exit.signal ? `Was killed by ${exit.signal}.` : `Exited with code ${exit.code}.`;
    case "notStarted":
      return `Could not be started: ${exit.reason}`;
    case "overLimit": {
      const unit = { memoryMb: "MB of memory", processes: "processes", workspaceMb: "MB of files" }[
        exit.resource
      ];
      return `Was stopped for having more than ${limits.resources?.[exit.resource]} ${unit} (limits.${exit.resource}).`;
    }
    case "stopped":
      return {
        cancelled: "Was cancelled.",
        timedOut: `Was stopped at its time limit of ${duration(limits.timeLimitMs)}.`,
        stalled: `Was stopped after ${duration(limits.stallLimitMs)} without output.`,
      }[exit.why];
  }
}

export function succeeded(exit: Exit): boolean {
  return exit.kind === "exited" && exit.code === 0;
}

function duration(ms: number): string {
  return ms >= 120_000 ? `${Math.round(ms / 60_000)} min` : `${ms / 1000} s`;
}
