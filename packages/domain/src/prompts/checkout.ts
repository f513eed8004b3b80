import { paragraphs, untrusted } from "./parts";

/** Adds what the planner could not know, since it shows only once the files are checked out and set up. */
export function withCheckoutNews(
  prompt: string,
  { conflicts, setUpFailure }: { conflicts: string[]; setUpFailure: string | null },
): string {
  return paragraphs(
    prompt,
    conflicts.length > 0 &&
      untrusted(
        "These files are in conflict but hold no marker, being binary, or deleted or moved on one side. " +
          "The folder has one side's version. Keep, change or delete each so that neither side's intent is lost",
        conflicts.join("\n"),
      ),
    setUpFailure &&
      untrusted(
        "Set-up failed on the work in this folder. Mend the cause: it runs again before the tests",
        setUpFailure,
      ),
  );
}
