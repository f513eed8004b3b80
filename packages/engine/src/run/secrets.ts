import type { TranscriptEntry } from "@checkweigh/domain";
import type { Launch, Runners } from "../ports/runners";
import type { Capture } from "../ports/workspace";
import { Mask } from "./mask";

/** Anything shorter would be found in ordinary code. */
const SHORTEST_IN_PATCH = 8;

export function maskOf(secrets: Record<string, string>): Mask {
  const mask = new Mask();
  mask.add(Object.values(secrets));
  return mask;
}

/**
 * Only set-up scripts are given a repository's secrets, but they may leave one in a file such as `.npmrc`, where an
 * agent or a test can read it. So the secrets are masked in all that any program says.
 */
export function masking(runners: Runners, secrets: Record<string, string>): Runners {
  const mask = maskOf(secrets);
  const masked = <Request extends Launch>(request: Request): Request => ({
    ...request,
    onEntry: (entry: TranscriptEntry) => request.onEntry({ ...entry, text: mask.text(entry.text) }),
  });
  return {
    async run(runner, request) {
      const { refusedHosts, ...rest } = await runners.run(runner, masked(request));
      const end = {
        ...rest,
        ...(refusedHosts && { refusedHosts: refusedHosts.map((host) => mask.text(host)) }),
      };
      return end.status === "finished"
        ? { ...end, result: mask.value(end.result), text: mask.text(end.text) }
        : { ...end, message: mask.text(end.message) };
    },
    async script(command, request) {
      const result = await runners.script(command, masked(request));
      return {
        ...result,
        output: mask.text(result.output),
        ...(result.cause && { cause: mask.text(result.cause) }),
      };
    },
  };
}

/** The names of the secrets that the change adds as text, in Git LFS files too. */
export function secretsAddedBy({ patch, lfsContents }: Capture, secrets: Record<string, string>): string[] {
  const sought = Object.entries(secrets).filter(([, value]) => value.trim().length >= SHORTEST_IN_PATCH);
  if (sought.length === 0) return [];
  const [diff = "", ...files] = [patch, ...lfsContents].map((bytes) => new TextDecoder().decode(bytes));
  const added = [...diff.split("\n").filter((line) => line.startsWith("+")), ...files].join("\n");
  return sought.flatMap(([name, value]) => {
    const mask = new Mask();
    mask.add([value]);
    return mask.finds(added) ? [name] : [];
  });
}
