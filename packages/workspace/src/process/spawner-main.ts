// The spawner's process. It imports nothing else, because its size is what each fork costs.
import { runProgram } from "./run-program";
import type { Reply, Request } from "./spawner";

process.on("message", ({ id, call }: Request) => {
  void runProgram(call).then((outcome) => process.send?.({ id, outcome } satisfies Reply, () => undefined));
});
for (const event of ["disconnect", "SIGHUP", "SIGINT", "SIGTERM"]) process.on(event, () => process.exit());
