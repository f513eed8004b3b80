import { bullets, paragraphs } from "./parts";

const MOST_NAMED = 50;

/** Tells an agent of work that no push can carry. Empty if there is none. */
export function strandedWork({
  edits,
  commits,
  pointers,
  setAside,
}: Record<"edits" | "commits" | "pointers" | "setAside", string[]>): string {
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
    section(
      setAside,
      "The folder's files were unchanged at the end, and these held commits, which are not kept between runs",
      "Only the files in the folder are pushed. Make the change again and leave it there, or finish with no such branch or stash.",
    ),
  );
}
