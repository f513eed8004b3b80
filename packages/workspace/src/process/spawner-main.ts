// The spawner's process. It imports nothing else, because its size is what each fork costs.
import { setMaxListeners } from "node:events";
import { runProgram } from "./run-program";
import type { Reply, Request } from "./spawner";

const orphaned = new AbortController();
setMaxListeners(0, orphaned.signal);

process.on("message", async ({ id, call }: Request) => {
  const reply: Reply = { id, outcome: await runProgram(call, orphaned.signal) };
  process.send?.(reply, () => undefined);
});
process.on("disconnect", () => orphaned.abort());
