import type { z } from "zod";

/** A poll's cursor that cannot be read counts as none: starting over repeats hints and loses nothing. */
export function parseCursor<Cursor>(shape: z.ZodType<Cursor>, text: string | null): Cursor | null {
  try {
    return shape.parse(JSON.parse(text ?? ""));
  } catch {
    return null;
  }
}
