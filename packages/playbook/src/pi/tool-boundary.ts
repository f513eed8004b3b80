import type { ToolResultEvent } from "../session/events";
import type { UI } from "../session/options";
import type { Run } from "../session/run";
import { implementationOf } from "../session/toolbox";
import { type PiSession, type PiTool, textOf } from "./sdk";

/**
 * Swaps only a tool's execution, so pi's schema check and the extensions' hooks run for mocks too.
 * Returns the function to call with the tools on offer before each call.
 */
export function toolBoundary(
  { agent }: PiSession,
  currentRun: () => Run,
  ui: UI,
): (name: string, offered: PiTool[]) => void {
  const wrapped = new WeakSet<PiTool>();
  let outcome: ToolResultEvent["outcome"] = "invalid";

  const askExtensions = agent.beforeToolCall;
  agent.beforeToolCall = async (call, signal) => {
    const verdict = await askExtensions(call, signal).catch((error: unknown) => {
      throw currentRun().player.threw("An extension's tool_call handler", error);
    });
    if (verdict?.block) outcome = "blocked";
    return verdict;
  };

  agent.subscribe(async (event) => {
    if (event.type === "tool_execution_update") {
      currentRun().record({
        kind: "toolUpdate",
        tool: event.toolName,
        text: textOf(event.partialResult.content),
      });
    } else if (event.type === "tool_execution_end") {
      const { toolName: tool, result, isError } = event;
      await currentRun().finishCall(
        { tool, text: textOf(result.content), isError, details: result.details },
        outcome,
      );
    }
  });

  function wrap(tool: PiTool): void {
    const original = tool.execute;
    tool.execute = async (id, params, signal, onUpdate) => {
      const run = currentRun();
      run.player.signal.throwIfAborted();
      const implementation = implementationOf(tool.name, run.options);
      outcome = implementation?.mock ? "mock" : "real";
      if (!implementation) return original(id, params, signal, onUpdate);
      const update = (text: string): void => onUpdate?.({ content: [{ type: "text", text }] });
      const { text, isError, details } = await run.execute(tool.name, implementation, params, { ui, update });
      // Throwing is the only way in which a pi tool reports an error.
      if (isError) throw new Error(text);
      return { content: [{ type: "text", text }], details };
    };
    wrapped.add(tool);
  }

  return (name, offered) => {
    const tool = offered.find((candidate) => candidate.name === name);
    outcome = tool ? "invalid" : "blocked";
    if (tool && !wrapped.has(tool)) wrap(tool);
  };
}
