import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Usage } from "@checkweigh/domain";
import type { RunEnd, RunnerDefinition, RunRequest } from "@checkweigh/engine";
import { z } from "zod";
import { withEquipment } from "../equipment";
import { describeExit, refusalsOf, succeeded } from "../launch/describe-exit";
import { homeOf, runnerEnvironment, secretsIn } from "../launch/environment";
import { launch, type Host } from "../launch/launcher";
import { readUntrusted } from "../launch/untrusted-file";
import { mcpConfig } from "../mcp/servers";
import { isRecord, parseResult } from "../output/result";
import { Transcript } from "../output/transcript";

const LARGEST_RESULT = 1024 * 1024;
const amount = z.number().min(0).catch(0);
const ReportedUsage = z.object({ tokens: amount, usd: amount }).catch({ tokens: 0, usd: 0 });

/** Makes any program an agent: the prompt on standard input, and an optional result in `$CHECKWEIGH_RESULT`. */
export async function runCommand(
  host: Host,
  definition: Extract<RunnerDefinition, { kind: "command" }>,
  request: RunRequest,
): Promise<RunEnd> {
  const env = runnerEnvironment(host.env, definition);
  // HOME is private, but a command that begins with ~/ can only mean a program in the user's own.
  const command = definition.command.replace(/^~\//, () => `'${homeOf(host.env).replaceAll("'", "'\\''")}'/`);
  const transcript = new Transcript(request.onEntry, [...secretsIn(env), ...secretsIn(host.env)]);
  const { exit, file } = await withEquipment(host, request, async (equipment) => {
    const { scratch, mcpServers } = equipment;
    const mcpPath = join(scratch.exchange, "mcp.json");
    await writeFile(mcpPath, mcpConfig(mcpServers));
    const resultPath = join(scratch.exchange, "result.json");
    const exit = await launch(host, scratch, request, {
      argv: ["/bin/sh", "-c", command],
      env: {
        ...env,
        CHECKWEIGH_ROLE: request.role,
        CHECKWEIGH_ISSUE: String(request.issue),
        CHECKWEIGH_RESULT: resultPath,
        CHECKWEIGH_FILES: equipment.filesFolder,
        CHECKWEIGH_MCP_CONFIG: mcpPath,
        CHECKWEIGH_CAP_USD: String(request.cap.usd),
        CHECKWEIGH_CAP_TOKENS: String(request.cap.tokens),
      },
      input: `${equipment.prompt}\n\nTo give a result, write it as JSON to the file named by $CHECKWEIGH_RESULT. Its JSON Schema:\n${JSON.stringify(request.resultSchema)}\n`,
      // A plain command might ignore its role and write anyway. In a read-only role its changes are thrown away.
      readOnly: false,
      isAgent: true,
      alsoRead: equipment.readPaths,
      hosts: definition.hosts,
      onStdout: (lines) => transcript.output(lines),
    });
    return { exit, file: await readUntrusted(resultPath, LARGEST_RESULT) };
  });

  const { result, usage } = takeUsage(file.status === "read" ? parseResult(file.text) : undefined);
  const end = { usage, session: null, ...refusalsOf(exit) };
  if (!succeeded(exit)) {
    const message = `${transcript.excerpt(describeExit(exit, request))}\n${transcript.tail}`.trim();
    return { ...end, status: exit.kind === "stopped" ? exit.why : "failed", message };
  }
  if (file.status === "refused") {
    return { ...end, status: "failed", message: `The result in $CHECKWEIGH_RESULT ${file.reason}.` };
  }
  return { ...end, status: "finished", result: transcript.mask.value(result), text: transcript.tail };
}

/** A file that holds only `usage` counts as no result. */
function takeUsage(written: unknown): { result: unknown; usage: Usage } {
  if (!isRecord(written) || !("usage" in written)) {
    return { result: written, usage: { tokens: 0, usd: 0, estimated: false } };
  }
  const { usage, ...rest } = written;
  const { tokens, usd } = ReportedUsage.parse(usage);
  return {
    result: Object.keys(rest).length > 0 ? rest : undefined,
    usage: { tokens: Math.round(tokens), usd, estimated: false },
  };
}
