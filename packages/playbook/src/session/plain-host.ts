import { messageOf } from "../script/describe";
import type { BoundCall } from "../script/player";
import { mockedUI } from "./mock-ui";
import { aborted, type Host, paramsObject, type Run } from "./run";
import { type HostTools, implementationOf } from "./toolbox";

const noTools: HostTools = new Map();

/** The smallest agent loop: ask the model, run its tool, ask again. */
export function plainHost(currentRun: () => Run): Host {
  return {
    tools: () => noTools,
    start: async () => {},
    close: async () => {},
    async prompt(text) {
      const run = currentRun();
      let { end } = run.reply(noTools, { text, system: "" });
      while (end.kind === "call") {
        await callTool(run, end);
        ({ end } = run.reply(noTools));
      }
      if (end.kind === "hang") await aborted(run.player.signal);
    },
  };
}

async function callTool(run: Run, { tool, params }: BoundCall): Promise<void> {
  const implementation = implementationOf(tool, run.options);
  if (!implementation)
    throw run.player.diverge(
      `The tool "${tool}" has no implementation.`,
      "a function or an output",
      "undefined",
    );
  const update = (text: string): void => run.record({ kind: "toolUpdate", tool, text });
  const result = await run
    .execute(tool, implementation, paramsObject(params), { ui: mockedUI(() => run), update })
    .catch((error: unknown) => ({ tool, text: messageOf(error), isError: true }));
  await run.finishCall(result, implementation.mock ? "mock" : "real");
}
