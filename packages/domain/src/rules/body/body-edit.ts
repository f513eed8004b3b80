import { z } from "zod";

/** A change to our own sections of an issue's body. Applying one twice is the same as applying it once. */
export const BodyEdit = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("history"),
    iteration: z.number(),
    phase: z.string(),
    action: z.string(),
    sha: z.string().nullable(),
  }),
  /** Todos are named by their text, as `readTodos` gives it. */
  z.object({ kind: z.literal("tick"), todos: z.array(z.string()) }),
  z.object({ kind: z.literal("untick"), todos: z.array(z.string()) }),
  z.object({ kind: z.literal("addTodos"), todos: z.array(z.string()) }),
  z.object({ kind: z.literal("note"), text: z.string() }),
  z.object({ kind: z.literal("ask"), id: z.string(), text: z.string() }),
  z.object({ kind: z.literal("answered"), id: z.string() }),
  /** Sets our marked block in that section. What a person wrote there stays. */
  z.object({
    kind: z.literal("section"),
    name: z.enum(["Approach", "Acceptance Criteria", "Affected Areas", "Testing"]),
    markdown: z.string(),
  }),
]);
export type BodyEdit = z.infer<typeof BodyEdit>;
