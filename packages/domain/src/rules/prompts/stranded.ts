import { bullets, paragraphs } from "./parts";

const MOST_NAMED = 50;

/** Tells an agent of work that no push can carry. Empty if there is none. */
export function strandedWork({
  edits,
  commits,
  pointers,
}: Record<"edits" | "commits" | "pointers", string[]>): string {
  const section = (paths: string[], what: string, advice: string): string | false => {
    const more = paths.length > MOST_NAMED ? [`and ${paths.length - MOST_NAMED} more`] : [];
    return paths.length > 0 && `${what}:\n${bullets([...paths.slice(0, MOST_NAMED), ...more])}\n${advice}`;
  };
  return paragraphs(
    section(
      edits,
      "These files were changed inside a submodule, which is another repository, so the changes were left out",
      "Make the change in this repository instead, or ask for it to be made in the submodule's. " +
        "If a build or a test wrote them, remove them before you finish.",
    ),
    section(
      commits,
      "These submodules were moved to a commit that no branch or tag of their upstream has, so the move was left out",
      "Nobody else could fetch that commit. Check out one that the upstream has, or ask for yours to be pushed there.",
    ),
    section(
      pointers,
      "These files are Git LFS pointers to contents that exist nowhere, so they were left out",
      "Write the contents themselves: the pointer is made for you.",
    ),
  );
}
