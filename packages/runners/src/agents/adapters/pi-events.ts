import { z } from "zod";
import type { Report } from "../adapter";
import { Content, Count, Text, ToolInput } from "../fields";

const Reply = z.object({
  role: z.literal("assistant"),
  model: Text,
  content: Content,
  stopReason: Text,
  errorMessage: Text,
  usage: z
    .object({
      input: Count,
      output: Count,
      cacheRead: Count,
      cacheWrite: Count,
      cost: z.object({ total: Count }),
    })
    .optional()
    .catch(undefined),
});

const Event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("session"), id: Text }),
  z.object({ type: z.literal("message_end"), message: Reply }),
  z.object({ type: z.literal("tool_execution_start"), toolName: Text, args: ToolInput }),
  z.object({ type: z.literal("tool_execution_end"), toolName: Text, result: z.object({ content: Content }) }),
  z.object({ type: z.literal("auto_retry_start"), errorMessage: Text }),
]);

export function readPiEvent(line: unknown, report: Report): void {
  const event = Event.safeParse(line).data;
  switch (event?.type) {
    case "session":
      report.session = event.id;
      return;
    case "message_end":
      return readReply(event.message, report);
    case "tool_execution_start":
      return report.transcript.add("toolCall", event.args, event.toolName);
    case "tool_execution_end":
      return report.transcript.add("toolResult", event.result.content, event.toolName);
    case "auto_retry_start":
      return report.transcript.add("notice", `Trying again after: ${event.errorMessage}`);
    case undefined:
      return;
  }
}

/** pi exits 0 after a model error, and retries by itself, so its last reply decides how the run went. */
function readReply(
  { model, content, stopReason, errorMessage, usage }: z.infer<typeof Reply>,
  report: Report,
): void {
  if (usage) report.meter.count(null, { tokens: usage, model, usd: usage.cost.total });
  if (content) report.transcript.add("message", (report.text = content));
  report.completed = stopReason === "stop";
  report.failure = ["stop", "toolUse"].includes(stopReason)
    ? null
    : { message: errorMessage || `The model's reply was cut short (${stopReason}).` };
}
