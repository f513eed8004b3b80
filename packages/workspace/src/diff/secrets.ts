import { extname } from "node:path";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { DiffSummary } from "@checkweigh/domain";
import type { AddedLines } from "./added-lines";

type Scan = (path: string, content: string) => Promise<{ ruleId: string; range: readonly number[] }[]>;

let scanner: Promise<Scan> | undefined;

export async function findSecrets({ path, lines, numbers }: AddedLines): Promise<DiffSummary["secrets"]> {
  const scan = await (scanner ??= loadScanner());
  // Thousands of files in a row would starve the worker's heartbeats.
  await yieldToOthers();
  const findings = await scan(path, lines.join("\n"));

  const secrets = new Map<string, DiffSummary["secrets"][number]>();
  let index = 0;
  let lineEnd = lines[0]?.length ?? 0;
  for (const { ruleId, range } of findings.toSorted((a, b) => (a.range[0] ?? 0) - (b.range[0] ?? 0))) {
    while (lineEnd <= (range[0] ?? 0) && index < lines.length - 1)
      lineEnd += 1 + (lines[++index]?.length ?? 0);
    const rule = ruleId.replace("@secretlint/secretlint-rule-", "");
    secrets.set(`${index} ${rule}`, { path, line: numbers[index] ?? 0, rule });
  }
  return [...secrets.values()];
}

async function loadScanner(): Promise<Scan> {
  const [{ lintSource }, preset, { secretLintProfiler }] = await Promise.all([
    import("@secretlint/core"),
    import("@secretlint/secretlint-rule-preset-recommend"),
    import("@secretlint/profiler"),
  ]);
  // The profiler keeps every mark for the life of the process, and searches them all at each new one.
  secretLintProfiler.mark = () => undefined;
  // The rule left out obeys `secretlint-disable` comments, which an agent could write.
  const rules = preset.rules
    .filter(({ meta }) => !meta.id.endsWith("-filter-comments"))
    .map((rule) => ({ id: rule.meta.id, rule }));

  return async (filePath, content) => {
    // Given `.p12`, one rule would open that path on this machine.
    const ext = extname(filePath).replace(".p12", "");
    const source = { filePath, content, ext, contentType: "text" } as const;
    return (await lintSource({ source, options: { config: { rules }, noPhysicFilePath: true } })).messages;
  };
}
