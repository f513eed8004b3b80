import { z } from "zod";
import type { Report } from "../adapter";
import { Content, Text } from "../fields";
import { countSession, SessionUsage } from "./codex-usage";

const Item = z.object({
  type: Text,
  text: Text,
  message: Text,
  command: Text,
  aggregated_output: Text,
  query: Text,
  tool: Text,
  server: Text,
  arguments: z.unknown().optional(),
  result: z.object({ content: Content }).catch({ content: "" }),
  error: z.object({ message: Text }).catch({ message: "" }),
  changes: z.array(z.object({ kind: Text, path: Text })).catch([]),
});

const Event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("thread.started"), thread_id: Text }),
  z.object({ type: z.literal("item.started"), item: Item }),
  z.object({ type: z.literal("item.completed"), item: Item }),
  z.object({ type: z.literal("turn.completed"), usage: SessionUsage.optional() }),
  z.object({ type: z.literal("turn.failed"), error: z.object({ message: Text }) }),
  z.object({ type: z.literal("error"), message: Text }),
]);

export function readCodexEvent(line: unknown, report: Report): void {
  const event = Event.safeParse(line).data;
  switch (event?.type) {
    case "thread.started":
      report.session = event.thread_id;
      return;
    case "item.started":
      return report.transcript.add("toolCall", event.item.command, "shell");
    case "item.completed":
      return readItem(event.item, report);
    case "turn.completed":
      if (event.usage) countSession(event.usage, "", report);
      report.completed = true;
      return;
    case "turn.failed":
      report.failure = { message: event.error.message };
      return;
    // Codex also calls a warning or a retry an error. Only `turn.failed` is final.
    case "error":
      return report.transcript.add("notice", event.message);
    case undefined:
      return;
  }
}

function readItem(item: z.infer<typeof Item>, report: Report): void {
  const { transcript } = report;
  switch (item.type) {
    case "agent_message":
      return transcript.add("message", (report.text = item.text));
    case "command_execution":
      return transcript.add("toolResult", item.aggregated_output, "shell");
    case "file_change":
      return transcript.add(
        "toolCall",
        item.changes.map(({ kind, path }) => `${kind} ${path}`).join("\n"),
        "edit",
      );
    case "mcp_tool_call":
      transcript.add("toolCall", JSON.stringify(item.arguments ?? {}), `${item.server}.${item.tool}`);
      return transcript.add(
        "toolResult",
        item.result.content || item.error.message,
        `${item.server}.${item.tool}`,
      );
    case "error":
      return transcript.add("notice", item.message);
    default:
      return transcript.add("toolCall", item.query || item.tool, item.type);
  }
}
