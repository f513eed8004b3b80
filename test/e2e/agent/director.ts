import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export interface Run {
  role: string;
  issue: number;
  prompt: string;
  /** The agent's process ended while it still waited for its script. */
  wasCutOff: boolean;
}

/** Gives the shell script for a run, or nothing for the usual one. The agent runs until this resolves. */
type Part = (run: Run) => string | void | Promise<string | void>;

export interface Director {
  /** For --runner-command. */
  command: string;
  host: string;
  /** Sets how the agent behaves on the issue with this title. */
  on(title: string, part: Part): void;
  /** Keeps the issue's implement runs going until the returned function is called. */
  hold(title: string): () => void;
  /** The same for its first such run, between two scripts. The wait shows as a run in the role `midway`. */
  holdMidway(title: string, before: string, after?: string): () => void;
  runs(issue: number, role: string): Run[];
  close(): void;
}

const agent = fileURLToPath(new URL("main.js", import.meta.url));

export const result = (value: object): string =>
  `cat > "$CHECKWEIGH_RESULT" <<'END'\n${JSON.stringify(value)}\nEND`;

/**
 * It appends, so that work that was done twice shows. A run that is cut off after it has written hands its line on to
 * the next run, which then has nothing to add.
 */
export const USUAL_WORK =
  'file=issue-$CHECKWEIGH_ISSUE.txt; [ -n "$(git status --porcelain -- $file)" ] || echo "Done for $CHECKWEIGH_ISSUE" >> $file';

function usualScript({ role }: Run): string {
  if (role === "implement") return USUAL_WORK;
  return role === "review" ? result({ verdict: "approve", feedback: "" }) : "";
}

export async function startDirector(): Promise<Director> {
  const parts = new Map<string, Part>();
  const runs: Run[] = [];
  const server = createServer(async (request, response) => {
    const run = { ...((await json(request)) as Run), wasCutOff: false };
    runs.push(run);
    response.on("close", () => (run.wasCutOff = !response.writableEnded));
    const [, part] = [...parts].find(([title]) => run.prompt.includes(title)) ?? [];
    response.end((await part?.(run)) ?? usualScript(run));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const host = `127.0.0.1:${port}`;
  const command = `'${process.execPath}' '${agent}' http://${host}`;
  const runsOf = (issue: number, role: string) =>
    runs.filter((run) => run.issue === issue && run.role === role);

  return {
    command,
    host,
    on: (title, part) => void parts.set(title, part),
    hold(title) {
      let release = () => {};
      const released = new Promise<void>((resolve) => (release = resolve));
      parts.set(title, ({ role }) => (role === "implement" ? released : undefined));
      return release;
    },
    holdMidway(title, before, after = "") {
      let release = () => {};
      const released = new Promise<string>((resolve) => (release = () => resolve(after)));
      parts.set(title, ({ role, issue }) => {
        if (role === "midway") return released;
        if (role !== "implement" || runsOf(issue, role).length > 1) return undefined;
        return `${before}\necho '${title}' | CHECKWEIGH_ROLE=midway ${command}`;
      });
      return release;
    },
    runs: runsOf,
    close: () => server.close().closeAllConnections(),
  };
}
