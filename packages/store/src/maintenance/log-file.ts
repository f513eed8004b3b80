import { createHash } from "node:crypto";
import { z } from "zod";

export const FILE_FORMAT = 1;

const Id = z
  .string()
  .max(500)
  .regex(/^[!-~]+$/);
const Count = z.int().min(0);

export const Line = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("header"), product: z.literal("checkweigh"), format: Count }),
  z.object({
    kind: z.literal("event"),
    stream: Id,
    version: Count,
    schema: z.int().min(1),
    at: z.iso.datetime({ offset: true }),
    actor: z.looseObject({ kind: z.string(), name: z.string() }),
    event: z.looseObject({ type: Id }),
  }),
  z.object({ kind: z.literal("blob"), item: Id, name: Id, base64: z.string() }),
  z.object({ kind: z.literal("footer"), events: Count, blobs: Count }),
]);
export type Line = z.infer<typeof Line>;

/** Each line's hash covers its content and the hash before it, so no line can change, move or go unnoticed. */
export class HashChain {
  private previous = "";

  next(content: object): string {
    this.previous = createHash("sha256").update(this.previous).update(JSON.stringify(content)).digest("hex");
    return this.previous;
  }
}
