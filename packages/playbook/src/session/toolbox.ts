import type { MockTool, SessionOptions, Tool, ToolOutput } from "./options";

/** The tools that a host brings, and where each comes from. */
export type HostTools = ReadonlyMap<string, "pi" | "extension">;

/** A tool from the options. Tests are often not type-checked, so what it returns is checked when it runs. */
export interface Implementation {
  run: (...call: Parameters<Tool>) => unknown;
  mock: boolean;
}

/** Why a tool cannot be called, if there is a reason. */
export function toolProblem(name: string, options: SessionOptions, hosted: HostTools): string | undefined {
  const { tools = {}, mockTools = {}, realTools = [], mode = "strict" } = options;
  const isIn = (record: Record<string, unknown>): boolean =>
    Object.hasOwn(record, name) && record[name] !== undefined;
  const [own, mock, source] = [isIn(tools), isIn(mockTools), hosted.get(name)];
  const real = own || realTools.includes(name);
  if (!own && !mock && !source) {
    const known = new Set([...Object.keys(tools), ...Object.keys(mockTools), ...hosted.keys()]);
    return `"${name}" is an unknown tool. Correct the name or add it to mockTools. Known: ${[...known].sort().join(", ") || "none"}.`;
  }
  if (mode === "strict" && real && mock) return `"${name}" is both real and mock. Keep one.`;
  if (mode === "strict" && own && source === "extension")
    return `"${name}" is both in tools and in an extension. Keep one.`;
  // Even a lenient session never runs pi's own shell or file tools unasked.
  if (!real && !mock && (mode === "strict" || source === "pi")) {
    return `"${name}" has no mock. Add it to mockTools, or to realTools to run it for real.`;
  }
  return undefined;
}

/** The implementation that the options give a tool. Without one, the host's own runs. */
export function implementationOf(name: string, options: SessionOptions): Implementation | undefined {
  const find = <Value>(record: Record<string, Value> = {}): Value | undefined =>
    Object.hasOwn(record, name) ? record[name] : undefined;
  const [mock, own] = [find(options.mockTools), find(options.tools)];
  if (mock !== undefined) return { run: asTool(mock), mock: true };
  return own && { run: own, mock: false };
}

/** Undefined for anything but a string or `{ text }`. */
export function readOutput(output: unknown): Exclude<ToolOutput, string> | undefined {
  if (typeof output === "string") return { text: output };
  if (typeof output === "object" && output !== null && "text" in output && typeof output.text === "string") {
    return { ...output, text: output.text };
  }
  return undefined;
}

function asTool(mock: MockTool): Implementation["run"] {
  if (typeof mock === "function") return mock;
  return typeof mock === "object" && mock !== null && "answer" in mock
    ? (params) => mock.answer(params)
    : () => mock;
}
