import type { Action } from "./actions";
import type { Turn } from "./playbook";

const MAX_QUOTE = 200;

export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? String(value);
  return text.length <= MAX_QUOTE ? text : `${text.slice(0, MAX_QUOTE / 2)}…${text.slice(-MAX_QUOTE / 2)}`;
}

export function describeTurn({ match }: Turn): string {
  if (typeof match === "function") return `when(${match.name || "<function>"})`;
  return `when(${typeof match === "string" ? quote(match) : String(match)})`;
}

export function describeAction(action: Action): string {
  switch (action.kind) {
    case "call":
      return `call(${quote(action.tool)}, ${typeof action.params === "function" ? "<late-bound>" : quote(action.params)})`;
    case "say":
      return `say(${quote(action.text)})`;
    case "fail":
      return `fail(${action.status}, ${quote(action.message)})`;
    case "usageLimit":
      return `usageLimit(${action.resetsAt.toISOString()})`;
    case "hang":
      return "hang()";
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
