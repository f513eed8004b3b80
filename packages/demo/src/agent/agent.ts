import { setTimeout } from "node:timers/promises";
import { createTestSession, playbook, type SessionEvent, type Tool, when } from "@checkweigh/playbook";
import { fileTools } from "./file-tools";
import { type Job, type Script, scriptFor } from "./scripts";

/** Long enough for a person to follow the live transcript. */
const PAUSE_MS = 150;
const TIME_LIMIT_MS = 120_000;

/** Plays the job's script in its workspace, and returns the result for Checkweigh, if the role has one. */
export async function runAgent(job: Job, print: (text: string) => void): Promise<Script["result"]> {
  const { actions, result } = scriptFor(job);
  let printed = 0;
  const catchUp = (): void => {
    for (const text of session.events.all.slice(printed).flatMap(transcriptOf)) print(text);
    printed = session.events.all.length;
  };
  const watched =
    (tool: Tool): Tool =>
    async (params, context) => {
      catchUp();
      await setTimeout(PAUSE_MS);
      return tool(params, context);
    };
  const session = await createTestSession({
    cwd: job.cwd,
    tools: Object.fromEntries(Object.entries(fileTools).map(([name, tool]) => [name, watched(tool)])),
    toolTimeoutMs: TIME_LIMIT_MS,
    runTimeoutMs: TIME_LIMIT_MS,
  });
  print("This is the demo's scripted agent. It plays a playbook and calls no model.");
  try {
    await session.run(playbook(when("", actions)), { prompts: [job.prompt] });
    return result;
  } finally {
    catchUp();
    await session.dispose();
  }
}

function transcriptOf(event: SessionEvent): string[] {
  switch (event.kind) {
    case "say":
      return [event.text];
    case "toolCall":
      return [`> ${event.tool} ${String(event.params.path ?? "")}`.trimEnd()];
    case "toolResult":
      return [event.text.trimEnd().replace(/^/gm, "    ")];
    default:
      return [];
  }
}
