import type {
  Allowance,
  Instant,
  Policy,
  RunRole,
  ScriptResult,
  TranscriptEntry,
  Usage,
} from "@checkweigh/domain";
import type { RepoFile, Worktree } from "./workspace";

/** Starts untrusted programs, all through one launcher. Nothing here throws because a program failed. */
export interface Runners {
  /** Waits for a slot if the runner is at its cap of concurrent runs. */
  run(runner: string, request: RunRequest): Promise<RunEnd>;
  /** A set-up script or a test command, run by `sh -c`. */
  script(command: string, request: ScriptRequest): Promise<ScriptResult>;
}

/** What can be told of a runner without running it. */
export interface Readiness {
  status: "ready" | "notFound" | "noLogin";
  /** What it would use, or else what is wrong and how to mend it. */
  detail: string;
  advice?: string;
  /** Its model is within reach of a sealed sandbox. */
  worksSealed: boolean;
}

export interface Launch {
  place: Pick<Worktree, "path" | "cachePath" | "readPaths">;
  timeLimitMs: number;
  /** How long the program may stay silent. */
  stallLimitMs: number;
  /** The hosts that it may reach. Without them its network is open, unless the server seals every sandbox. */
  allowedHosts?: string[];
  resources?: Pick<Policy["limits"], "memoryMb" | "processes" | "workspaceMb">;
  /** The repository's variables, which are set inside the sandbox. */
  env?: Policy["env"];
  /** Started beside it, and waited for. */
  services?: Policy["services"];
  signal: AbortSignal;
  onEntry(entry: TranscriptEntry): void;
}

export interface ScriptRequest extends Launch {
  /** Added to the environment, and masked in the output. */
  secrets: Record<string, string>;
}

/** From the repository's default branch. */
export interface Guidance {
  /** Its CLAUDE.md, AGENTS.md and the like, as one text. */
  instructions: string;
  /** All that its folders of skills and subagents hold. */
  files: RepoFile[];
}

export interface RunRequest extends Launch {
  role: RunRole;
  issue: number;
  /** Says what the result must hold; the runner adds how to hand it over. */
  prompt: string;
  /** For the agent to read, in a folder beside its workspace, by names with no slash. The runner says where that is. */
  files?: Record<string, string | Uint8Array>;
  guidance?: Guidance;
  /** Names of the server's MCP servers. */
  mcpServers?: string[];
  /** A JSON Schema, for CLIs that take one. The engine validates the result itself. */
  resultSchema: object;
  readOnly: boolean;
  /** An earlier run's session. If this machine does not have it, the run starts afresh. */
  resume: string | null;
  /** The run is ended once it has used this much. */
  cap: Allowance;
}

export type RunEnd = {
  usage: Usage;
  session: string | null;
  /** What its sealed sandbox would not let it reach, as `host:port`. */
  refusedHosts?: string[];
} &
  /** `result` is undefined if none was given, and a string if it was not JSON. `text` is the agent's last message. */
  (
    | { status: "finished"; result: unknown; text: string }
    | {
        status: "failed" | "timedOut" | "stalled" | "overBudget" | "cancelled" | "loginFailed";
        message: string;
      }
    | { status: "usageLimit"; message: string; resetsAt: Instant | null }
  );
