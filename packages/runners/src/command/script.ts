import type { ScriptResult } from "@checkweigh/domain";
import type { ScriptRequest } from "@checkweigh/engine";
import { describeExit, succeeded, wasConfined } from "../launch/describe-exit";
import { secretsIn } from "../launch/environment";
import { launch, type Host } from "../launch/launcher";
import { withScratch } from "../launch/scratch";
import { Transcript } from "../output/transcript";

export async function runScript(host: Host, command: string, request: ScriptRequest): Promise<ScriptResult> {
  const secrets = [...Object.values(request.secrets), ...secretsIn(host.env)];
  const transcript = new Transcript(request.onEntry, secrets);
  const exit = await withScratch(host.stateDir, (scratch) =>
    launch(host, scratch, request, {
      argv: ["/bin/sh", "-c", command],
      // Without CI, some test runners watch for changes and never end.
      env: { CI: "true", ...request.secrets },
      input: "",
      readOnly: false,
      onStdout: (lines) => transcript.output(lines, command),
    }),
  );
  const passed = succeeded(exit);
  if (!passed) transcript.output([describeExit(exit, request)], command);
  return {
    command,
    passed,
    output: passed ? transcript.tail : transcript.failingPart,
    ...(!passed && wasConfined(exit) && { cause: transcript.excerpt(describeExit(exit, request)) }),
  };
}
