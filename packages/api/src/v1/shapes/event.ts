import { describeEvent, schemaOf, type Recorded } from "@checkweigh/domain";
import { z } from "zod";

export const LogEvent = z.object({
  cursor: z.int().describe("Its place in the whole log, in commit order."),
  stream: z.string(),
  version: z.int().describe("Its place in its stream, from 1."),
  type: z.string(),
  schema: z.int().describe("Rises when the `data` of this type changes shape."),
  at: z.string(),
  actor: z.object({ kind: z.enum(["system", "person"]), name: z.string() }),
  summary: z.string(),
  data: z.record(z.string(), z.unknown()),
});
export type LogEvent = z.infer<typeof LogEvent>;

export function eventOf({ cursor, stream, version, at, actor, event }: Recorded): LogEvent {
  const { type, ...data } = event;
  const summary = describeEvent(event);
  return {
    cursor,
    stream,
    version,
    type,
    schema: schemaOf(type),
    at,
    actor: { kind: actor.kind, name: actor.name },
    summary,
    data,
  };
}
