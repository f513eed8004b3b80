import { MOST_FILES, plainLog, type LogSource } from "@checkweigh/domain";
import { orMissing, type Fetched, type Fetching } from "./fetched";

/** How much of a command a transcript keeps as the label of its output. */
const LABEL_LENGTH = 200;
/** How much of a job's log a forge gives. */
const JOB_LOG_BYTES = 2 ** 20;

export function fetchLogs(fetching: Fetching, logs: LogSource[]): Promise<Fetched[]> {
  return Promise.all(
    logs.map((log, index) => {
      const isJob = "job" in log;
      const file = { kind: "log", of: isJob ? log.check : log.command } as const;
      return orMissing(file, async (): Promise<Fetched> => {
        if (index >= MOST_FILES) return { ...file, why: `Only ${MOST_FILES} logs are fetched.` };
        const content = await (isJob ? jobLog(fetching, log.job) : commandLog(fetching, log));
        return content
          ? { ...file, name: `${isJob ? "check" : "command"}-${index + 1}.log`, content }
          : { ...file, why: "It is empty, has expired or may not be read." };
      });
    }),
  );
}

async function jobLog({ engine, key }: Fetching, job: string): Promise<string | null> {
  const log = await engine.forge.repo(key.repo).readJobLog(job);
  if (!log) return null;
  const isCut = new TextEncoder().encode(log).length >= JOB_LOG_BYTES;
  return `${isCut ? "[Checkweigh] This is only the last megabyte of the log.\n" : ""}${plainLog(log)}`;
}

/** With the notices among its output and straight after it, which say where it was run again or was cut. */
async function commandLog(
  { engine }: Fetching,
  { run, command }: { run: string; command: string },
): Promise<string> {
  const entries = await engine.store.transcript(run, 0);
  const isOwn = entries.map(
    ({ kind, label }) => kind === "output" && label === command.slice(0, LABEL_LENGTH),
  );
  const [first, last] = [isOwn.indexOf(true), isOwn.lastIndexOf(true)];
  const lines = entries.flatMap(({ kind, text }, index) => {
    if (isOwn[index]) return `${text}\n`;
    return kind === "notice" && first >= 0 && index > first && index <= last + 1
      ? `[Checkweigh] ${text}\n`
      : [];
  });
  return lines.join("");
}
