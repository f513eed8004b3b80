import { setImmediate, setTimeout } from "node:timers/promises";
import { mockedUI } from "../session/mock-ui";
import type { Host, Run, Setting } from "../session/run";
import type { HostTools } from "../session/toolbox";
import { streamOf } from "./model-stream";
import { openSession } from "./open-session";
import { type PiContext, textOf } from "./sdk";
import { toolBoundary } from "./tool-boundary";

/** pi's own agent loop, with the playbook in place of its provider. */
export async function piHost(setting: Setting, agentDir: string, currentRun: () => Run): Promise<Host> {
  const session = await openSession(setting, agentDir);
  const ui = mockedUI(currentRun);
  const beforeCall = toolBoundary(session, currentRun, ui);

  const tools = (): HostTools =>
    new Map(
      session
        .getAllTools()
        .filter(({ sourceInfo }) => sourceInfo.source !== "sdk")
        .map(({ name, sourceInfo }) => [name, sourceInfo.source === "builtin" ? "pi" : "extension"]),
    );

  session.agent.streamFn = (_model, context, { signal }) => {
    const run = currentRun();
    signal?.throwIfAborted();
    const reply = run.reply(tools(), promptOf(context));
    if (reply.end.kind === "call") beforeCall(reply.end.tool, context.tools ?? []);
    return streamOf(reply, signal ?? run.player.signal);
  };

  // The session reports an end only after the extensions have handled it, and they may prompt again.
  let unfinished = 0;
  session.agent.subscribe(async ({ type }) => {
    if (type === "agent_start") unfinished += 1;
  });
  session.subscribe(({ type }) => {
    if (type === "agent_end") unfinished -= 1;
  });

  async function untilIdle(work: () => Promise<unknown>): Promise<void> {
    const { signal } = currentRun().player;
    const stop = (): void => session.agent.abort();
    signal.addEventListener("abort", stop);
    try {
      await work();
      await setImmediate();
      while (unfinished > 0 && !signal.aborted) await setTimeout(1);
    } finally {
      signal.removeEventListener("abort", stop);
    }
  }

  const start = (): Promise<void> =>
    session.bindExtensions({
      uiContext: {
        ...session.extensionRunner.getUIContext(),
        ...ui,
        setStatus: (key: string, text?: string) => currentRun().record({ kind: "status", key, text }),
      },
      onError({ extensionPath, event, error }) {
        currentRun().player.threw(`The ${event} handler of ${extensionPath}`, error);
      },
    });

  return {
    tools,
    start: () => untilIdle(start),
    prompt: (text) => untilIdle(() => session.prompt(text)),
    async close() {
      await session.extensionRunner.emit({ type: "session_shutdown", reason: "quit" });
      session.dispose();
    },
  };
}

function promptOf({ messages, systemPrompt = "" }: PiContext): { text: string; system: string } | undefined {
  const said = messages
    .slice(messages.findLastIndex(({ role }) => role === "assistant") + 1)
    .filter(({ role }) => role === "user");
  if (said.length === 0) return undefined;
  return { text: said.map(({ content }) => textOf(content)).join("\n"), system: systemPrompt };
}
