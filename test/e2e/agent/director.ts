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
  /** Sets how the agent behaves on the issue with this title. */
  on(title: string, part: Part): void;
  /** Keeps the issue's implement runs going until the returned function is called. */
  hold(title: string): () => void;
  runs(issue: number, role: string): Run[];
  close(): void;
}

const agent = fileURLToPath(new URL("main.js", import.meta.url));

export const result = (value: object): string =>
  `cat > "$CHECKWEIGH_RESULT" <<'END'\n${JSON.stringify(value)}\nEND`;

/** It appends, so that work that was done twice shows. */
function usualScript({ role, issue }: Run): string {
  if (role === "implement") return `echo "Done for ${issue}" >> issue-${issue}.txt`;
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

  return {
    command: `'${process.execPath}' '${agent}' http://127.0.0.1:${port}`,
    on: (title, part) => void parts.set(title, part),
    hold(title) {
      let release = () => {};
      const released = new Promise<void>((resolve) => (release = resolve));
      parts.set(title, ({ role }) => (role === "implement" ? released : undefined));
      return release;
    },
    runs: (issue, role) => runs.filter((run) => run.issue === issue && run.role === role),
    close: () => server.close().closeAllConnections(),
  };
}
