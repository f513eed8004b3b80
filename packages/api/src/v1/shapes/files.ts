import { z } from "zod";

const Mode = z.string().nullable();

export const ChangedFile = z.object({
  number: z.int().describe("Its place in the list, from 1, by which its diff is asked for."),
  path: z.string(),
  previousPath: z.string().nullable().describe("Set for a rename."),
  status: z.string().describe("added, modified, deleted or renamed."),
  additions: z.int(),
  deletions: z.int(),
  isBinary: z.boolean().describe("A binary file's lines are not counted."),
  mode: Mode.describe(
    "Git's mode: 100644, 100755, 120000 for a link, 160000 for a submodule. Null if deleted.",
  ),
  previousMode: Mode.describe("Null if added."),
  notes: z.array(z.string()).describe("The mode and whether it is binary, in words for people."),
});
export type ChangedFile = z.infer<typeof ChangedFile>;

export const ChangedFiles = z.object({
  totals: z.object({ files: z.int(), additions: z.int(), deletions: z.int() }),
  files: z.array(ChangedFile).describe("All of them, however many."),
  conflicts: z
    .array(z.string())
    .describe("Paths in conflict with the base. If there are any, `files` are the branch's own changes."),
});
export type ChangedFiles = z.infer<typeof ChangedFiles>;
