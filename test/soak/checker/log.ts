import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";

// This folder imports nothing of the product's, so that a mistake in the planner is not repeated in its judge.

export type Json = ReturnType<typeof JSON.parse>;

/** One event. `order` is its place in the whole log, which is the order of the commits to the database. */
export interface Entry {
  order: number;
  stream: string;
  actor: { kind: string; name: string; role?: string };
  event: Json;
}

export interface Step {
  stream: string;
  /** As it was first planned, and so as an approver saw it. */
  shown: Json;
  /** As it was carried out. After an approval it is planned afresh. */
  plan: Json;
  /** The name of the blob that holds what `plan` was made from. */
  input: string;
  entries: Entry[];
}

export interface Log {
  streams: Map<string, Entry[]>;
  steps: Step[];
  /** What the forge showed when the step was last planned. */
  snapshotOf(step: Step): Json;
}

export async function readLog(file: string): Promise<Log> {
  const streams = new Map<string, Entry[]>();
  const steps: Step[] = [];
  const latest = new Map<string, Step>();
  const blobs = new Map<string, string>();
  const wanted = new Set<string>();
  let order = 0;
  for await (const text of createInterface(createReadStream(file))) {
    const { kind, stream, actor, event, name, base64 } = JSON.parse(text);
    if (kind === "blob" && wanted.has(name)) blobs.set(name, base64);
    if (kind !== "event") continue;
    const entry = { order: order++, stream, actor, event };
    if (!streams.has(stream)) streams.set(stream, []);
    streams.get(stream)?.push(entry);
    if (event.type === "step.planned") {
      const step = { stream, shown: event.plan, plan: event.plan, input: event.input.blob, entries: [] };
      steps.push(step);
      latest.set(stream, step);
    }
    const step = latest.get(stream);
    if (!step || !/^(step|command|run)\./.test(event.type)) continue;
    step.entries.push(entry);
    if (event.replanned)
      Object.assign(step, { plan: event.replanned.plan, input: event.replanned.input.blob });
    if (event.type === "command.started" && commandOf(step, "github.merge")) wanted.add(step.input);
  }
  const snapshotOf = ({ input }: Step): Json =>
    JSON.parse(Buffer.from(blobs.get(input) ?? "", "base64").toString()).snapshot;
  return { streams, steps, snapshotOf };
}

export function commandOf({ plan }: Step, kind: string): Json {
  return plan.commands.find((command: Json) => command.kind === kind);
}

export function entriesOf({ entries }: Step, type: string): Entry[] {
  return entries.filter(({ event }) => event.type === type);
}

export function repoOf(stream: string): string {
  return stream.split(":")[1] ?? "";
}
