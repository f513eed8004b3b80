import { setImmediate as nextTurn } from "node:timers/promises";
import type { SessionUpdate, ToolCallUpdate } from "@agentclientprotocol/sdk";
import type { Report } from "../adapter";
import { ToolInput } from "../fields";

const LONGEST_MESSAGE = 1_000_000;
const MOST_OPEN_CALLS = 1000;

/** Turns a session's updates into a transcript. */
export class Updates {
  /** What the agent says this run has cost. */
  usd = 0;
  readonly #report: Report;
  readonly #calls = new Map<string, { call: ToolCallUpdate; isAnnounced: boolean }>();
  #hasBegun = false;
  #message = "";

  constructor(report: Report) {
    this.#report = report;
  }

  /** What came before is a loaded session's history, told again. */
  async begin(): Promise<void> {
    await this.settled();
    this.#hasBegun = true;
  }

  /** An answer can overtake the updates that were sent before it. */
  async settled(): Promise<void> {
    await nextTurn();
  }

  take(update: SessionUpdate): void {
    if (!this.#hasBegun) return;
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
        this.#report.hasReplied = true;
        if (update.content.type === "text")
          this.#message = (this.#message + update.content.text).slice(-LONGEST_MESSAGE);
        return;
      case "agent_thought_chunk":
        return this.flush();
      case "tool_call":
      case "tool_call_update":
        return this.#takeCall(update);
      case "usage_update":
        if (update.cost?.currency === "USD") this.usd = this.#report.meter.share("usd", update.cost.amount);
        return;
      default:
    }
  }

  /** Messages come in pieces, and end where something else begins. */
  flush(): void {
    if (this.#message.trim()) this.#report.transcript.add("message", (this.#report.text = this.#message));
    this.#message = "";
  }

  announce(update: ToolCallUpdate): void {
    const known = this.#remember(update);
    if (known.isAnnounced) return;
    known.isAnnounced = true;
    const { rawInput, title, kind } = known.call;
    this.#report.transcript.add(
      "toolCall",
      rawInput ? ToolInput.parse(rawInput) : (title ?? ""),
      labelOf(known.call) ?? kind ?? undefined,
    );
  }

  #takeCall(update: ToolCallUpdate): void {
    const { call } = this.#remember(update);
    // A pending call's arguments may be yet to come.
    if (call.status !== "pending") this.announce(update);
    if (call.status !== "completed" && call.status !== "failed") return;
    const texts = (call.content ?? []).flatMap((part) =>
      part.type === "content" && part.content.type === "text" ? part.content.text : [],
    );
    this.#report.transcript.add("toolResult", texts.join("\n"), labelOf(call));
    this.#calls.delete(call.toolCallId);
  }

  #remember(update: ToolCallUpdate): { call: ToolCallUpdate; isAnnounced: boolean } {
    this.flush();
    this.#report.hasReplied = true;
    if (this.#calls.size > MOST_OPEN_CALLS) this.#calls.clear();
    const known = this.#calls.get(update.toolCallId) ?? { call: update, isAnnounced: false };
    known.call = { ...known.call, ...update };
    this.#calls.set(update.toolCallId, known);
    return known;
  }
}

function labelOf({ name, kind, title }: ToolCallUpdate): string | undefined {
  return name ?? (kind === "other" ? title : kind) ?? undefined;
}
