import { z } from "zod";

// CLIs change their events from one version to the next, so an odd field reads as empty and spoils no other.
export const Text = z.string().catch("");
export const Count = z.number().min(0).catch(0);

/** A string, or the text of a list of content blocks. */
export const Content = z
  .union([
    z.string(),
    z
      .array(z.object({ text: Text }))
      .transform((blocks) => blocks.flatMap(({ text }) => text || []).join("\n")),
  ])
  .catch("");

/** A tool's arguments for a person: a shell command as typed, anything else as JSON. */
export const ToolInput = z.union([
  z.object({ command: z.string() }).transform(({ command }) => command),
  z.unknown().transform((input) => JSON.stringify(input ?? {})),
]);
