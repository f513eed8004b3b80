import { bullets, paragraphs, untrusted } from "./parts";

/** Adds what the planner could not know, since it shows only once the files are checked out and set up. */
export function withCheckoutNews(
  prompt: string,
  {
    conflicts,
    setUpFailure,
    unfetched = [],
  }: { conflicts: string[]; setUpFailure: string | null; unfetched?: string[] },
): string {
  return paragraphs(
    prompt,
    conflicts.length > 0 &&
      untrusted(
        "These files are in conflict but hold no marker, being binary, or deleted or moved on one side. " +
          "The folder has one side's version. Keep, change or delete each so that neither side's intent is lost",
        conflicts.join("\n"),
      ),
    unfetched.length > 0 &&
      untrusted("Unless set-up has fetched it since, this is missing from the folder", unfetched.join("\n")),
    setUpFailure &&
      untrusted(
        "Set-up failed on the work in this folder. Mend the cause: it runs again before the tests",
        setUpFailure,
      ),
  );
}

const MOST_NAMED = 50;

/** Follows the output of a command that failed in a fresh clone. `files` has the likeliest cause first. */
export function passesOnlyInWorktree(files: string[]): string {
  const more = files.length - MOST_NAMED;
  return paragraphs(
    "This passes in your folder, but fails in a fresh clone of your change, after set-up. " +
      "These files of your folder would not be pushed as they are:",
    bullets([...files.slice(0, MOST_NAMED), ...(more > 0 ? [`and ${more} more`] : [])]),
    "Do without them, have set-up make them, or commit those that belong in the repository: " +
      "`git add -f` adds an ignored file. Git keeps no empty folder, and `.gitattributes` may change a file's bytes.",
  );
}

const LONGEST_DIFF = 60_000;

/** For a reviewer, who may have no way to run git. `hunks` has each file's, or null for one that is binary. */
export function withDiff(
  prompt: string,
  files: { path: string; hunks: string | null }[],
  moreFiles = 0,
): string {
  let room = LONGEST_DIFF;
  const shown = files.map(({ path, hunks }) => {
    if (hunks === null) return `--- ${path} is binary`;
    if (hunks.length > room) return `--- ${path} is left out for lack of room. Read the file`;
    room -= hunks.length;
    return `--- ${path}\n${hunks.trimEnd()}`;
  });
  if (moreFiles > 0)
    shown.push(
      `--- The change has ${moreFiles} more files, which are left out. If you cannot read them, say so`,
    );
  return paragraphs(prompt, untrusted("The diff", shown.join("\n")));
}
