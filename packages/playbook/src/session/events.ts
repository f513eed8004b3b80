import type { ToolResult } from "../script/actions";
import type { Question } from "./question";

export interface ToolCallEvent {
  kind: "toolCall";
  tool: string;
  params: Record<string, unknown>;
}

export interface ToolResultEvent extends ToolResult {
  kind: "toolResult";
  /** `blocked`: an extension refused the call or had switched the tool off. `invalid`: pi refused the parameters. */
  outcome: "real" | "mock" | "blocked" | "invalid";
  cwd: string;
  durationMs: number;
}

export type SessionEvent =
  | { kind: "prompt"; text: string; system: string }
  | { kind: "say"; text: string }
  | ToolCallEvent
  | { kind: "toolUpdate"; tool: string; text: string }
  | ToolResultEvent
  | ({ kind: "question"; type: "confirm" | "select" | "input" | "editor"; answer: unknown } & Question)
  | { kind: "notice"; text: string }
  | { kind: "status"; key: string; text: string | undefined }
  | { kind: "modelError"; status: number; message: string };

type EventOf<Kind> = Extract<SessionEvent, { kind: Kind }>;

export interface SessionEvents {
  /** Everything that has happened in the session, in order. */
  readonly all: readonly SessionEvent[];
  ofKind<Kind extends SessionEvent["kind"]>(kind: Kind): EventOf<Kind>[];
  toolCallsFor(tool: string): ToolCallEvent[];
  toolResultsFor(tool: string): ToolResultEvent[];
  /** Whether these tools were called in this order. Other calls may lie between them. */
  sequenceOf(tools: string[]): boolean;
}

export interface Timing {
  /** The milliseconds that the tool's slowest call took. Throws if it has no result. */
  toolDuration(tool: string): number;
}

export function eventsOver(all: readonly SessionEvent[]): SessionEvents {
  const ofKind: SessionEvents["ofKind"] = (kind) =>
    all.filter((event): event is EventOf<typeof kind> => event.kind === kind);
  return {
    all,
    ofKind,
    toolCallsFor: (tool) => ofKind("toolCall").filter((event) => event.tool === tool),
    toolResultsFor: (tool) => ofKind("toolResult").filter((event) => event.tool === tool),
    sequenceOf: (tools) =>
      ofKind("toolCall").reduce((seen, { tool }) => (tool === tools[seen] ? seen + 1 : seen), 0) ===
      tools.length,
  };
}

export function timingOver(events: SessionEvents): Timing {
  return {
    toolDuration(tool) {
      const durations = events.toolResultsFor(tool).map(({ durationMs }) => durationMs);
      if (durations.length === 0)
        throw new Error(`"${tool}" has no duration, because no call of it finished.`);
      return Math.max(...durations);
    },
  };
}
