import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

const PACKAGE = "@mariozechner/pi-coding-agent";
const VERSION = "0.73.1";

// pi is an optional peer, so its own types cannot be imported. These are the parts that the host uses.

export interface PiContent {
  type: string;
  text?: string;
}

export interface PiResult {
  content: PiContent[];
  details?: unknown;
}

export interface PiTool {
  name: string;
  execute: (
    id: string,
    params: Record<string, unknown>,
    signal?: AbortSignal,
    onUpdate?: (partial: PiResult) => void,
  ) => Promise<PiResult>;
}

export interface PiContext {
  systemPrompt?: string;
  messages: { role: string; content: string | PiContent[] }[];
  tools?: PiTool[];
}

export type PiEvent =
  | { type: "agent_start" | "agent_end" }
  | { type: "tool_execution_update"; toolName: string; partialResult: PiResult }
  | { type: "tool_execution_end"; toolName: string; result: PiResult; isError: boolean };

export interface PiSession {
  agent: {
    streamFn: (model: unknown, context: PiContext, options: { signal?: AbortSignal }) => unknown;
    beforeToolCall: (call: unknown, signal?: AbortSignal) => Promise<{ block?: boolean } | undefined>;
    subscribe(listener: (event: PiEvent) => Promise<void>): unknown;
    abort(): void;
  };
  extensionRunner: { emit(event: object): Promise<unknown>; getUIContext(): object };
  bindExtensions(bindings: {
    uiContext: object;
    onError(error: { extensionPath: string; event: string; error: string }): void;
  }): Promise<void>;
  subscribe(listener: (event: PiEvent) => void): unknown;
  getAllTools(): { name: string; sourceInfo: { source: string } }[];
  getActiveToolNames(): string[];
  setActiveToolsByName(names: string[]): void;
  prompt(text: string): Promise<void>;
  dispose(): void;
}

export interface PiSdk {
  AuthStorage: { inMemory(): { setRuntimeApiKey(provider: string, key: string): void } };
  SettingsManager: { inMemory(settings: object): unknown };
  SessionManager: {
    inMemory(cwd: string): unknown;
    open(file: string, folder: undefined, cwd: string): unknown;
  };
  DefaultResourceLoader: new (options: object) => {
    reload(): Promise<void>;
    getExtensions(): {
      extensions: { tools: Map<string, unknown> }[];
      errors: { path: string; error: string }[];
    };
  };
  createAgentSession(options: object): Promise<{ session: PiSession }>;
  initTheme(name: string): void;
}

export async function loadPi(from: string = process.cwd()): Promise<PiSdk> {
  // pi exports nothing to require(), so only the search path can come from there.
  const entry = (createRequire(resolve(from, "index.js")).resolve.paths(PACKAGE) ?? [])
    .map((modules) => join(modules, PACKAGE, "dist/index.js"))
    .find((path) => existsSync(path));
  if (!entry) {
    throw new Error(
      `Extensions need pi, which is not installed in ${from}. Run: npm install -D ${PACKAGE}@${VERSION}`,
    );
  }
  return (await import(/* @vite-ignore */ pathToFileURL(entry).href)) as PiSdk;
}

export function textOf(content: string | PiContent[] = []): string {
  return typeof content === "string" ? content : content.flatMap(({ text }) => text ?? []).join("\n");
}
