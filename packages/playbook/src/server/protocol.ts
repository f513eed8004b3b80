import { z } from "zod";
import type { Fail, UsageLimit } from "../script/actions";
import type { Reply } from "../script/player";

/** What a request says, whichever protocol carried it. */
export interface Conversation {
  model: string;
  stream: boolean;
  system: string;
  /** What the user last said. */
  prompt: string;
  tools: string[];
  /** The results sent since the model last spoke. */
  results: { id: string; text: string; isError: boolean }[];
}

export type Frame = { type?: string } & Record<string, unknown>;

export interface Answer {
  /** Unique, and also the id of the reply's tool call. */
  id: string;
  model: string;
  reply: Reply;
}

export interface Refusal {
  status: number;
  headers?: Record<string, string>;
  body: unknown;
}

export interface Protocol {
  name: "messages" | "responses" | "gemini";
  /** `route` is the method and the path. */
  read(body: unknown, route: string): Conversation;
  whole(answer: Answer): unknown;
  /** The reply as events. `closing` is withheld when the model hangs. */
  stream(answer: Answer): { frames: Frame[]; closing: Frame[] };
  refuse(action: Fail | UsageLimit): Refusal;
}

export const Text = z
  .union([z.string(), z.array(z.object({ text: z.string().optional() }))])
  .nullish()
  .transform((content) =>
    Array.isArray(content) ? content.flatMap(({ text }) => text ?? []).join("\n") : (content ?? ""),
  );

export const ToolNames = z
  .array(z.object({ name: z.string().optional() }))
  .nullish()
  .transform((tools) => (tools ?? []).flatMap(({ name }) => name ?? []));

export interface Entry {
  from: "user" | "model" | "system";
  text?: string;
  result?: Conversation["results"][number];
}

export function summarize(entries: Entry[]): Pick<Conversation, "system" | "prompt" | "results"> {
  const textOf = (list: Entry[], sender: Entry["from"]): string =>
    list.flatMap(({ from, text }) => (from === sender && text ? text : [])).join("\n");
  const sinceModel = (list: Entry[]): Entry[] =>
    list.slice(list.findLastIndex(({ from }) => from === "model") + 1);
  const lastSaid = entries.findLastIndex(({ from, text }) => from === "user" && text);
  return {
    system: textOf(entries, "system"),
    prompt: textOf(sinceModel(entries.slice(0, lastSaid + 1)), "user"),
    results: sinceModel(entries).flatMap(({ result }) => result ?? []),
  };
}

export function epochSeconds(date: Date): number {
  return Math.floor(date.getTime() / 1000);
}
