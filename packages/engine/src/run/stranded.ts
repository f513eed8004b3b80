import { strandedWork, type ScriptResult } from "@checkweigh/domain";
import type { Launch, Runners } from "../ports/runners";
import type { Capture, HeldBack, Worktree } from "../ports/workspace";
import type { Checkout, Run } from "./context";

/**
 * Prints `unpublished SHA PATH` for a submodule at a commit that its remote lacks, and `edited PATH` for a changed file
 * inside one. It runs in the sandbox, since git obeys a submodule's configuration, which the agent can write.
 */
const LOOK = String.raw`look() {
  git -c core.quotePath=false ls-files --stage | grep ^160000 | cut -f2 | while IFS= read -r path; do
    grep -qsF -e "$path" .gitmodules && (
      cd "./$path" || exit
      folder="$1$path"
      edited() { while IFS= read -r file; do printf 'edited %s/%s\n' "$folder" "$file"; done; }
      [ -e .git ] || { ls -A | edited; exit; }
      git -c core.quotePath=false status --porcelain --ignore-submodules=dirty | cut -c4- | edited
      [ -n "$(git for-each-ref --count=1 --contains HEAD refs/remotes refs/tags)" ] ||
        printf 'unpublished %s %s\n' "$(git rev-parse HEAD)" "$folder"
      look "$folder/"
    )
  done
}
look ""; true`;

/** What the worktree's submodules hold that is nowhere else, a line for each. */
export async function lookInSubmodules(
  runners: Runners,
  worktree: Worktree,
  launch: Launch,
): Promise<string[]> {
  if (!(await worktree.hasSubmodules())) return [];
  const { output } = await runners.script(LOOK, { ...launch, secrets: {}, onEntry: () => undefined });
  return output.split("\n");
}

export interface Captured {
  capture: Capture;
  /** A failed check that says what was left out. */
  stranded: ScriptResult | null;
}

/** Captures the change, without the work that no push can carry. */
export async function captureChange(
  { engine, runners, onEntry }: Run,
  { worktree, launch, inSubmodules }: Checkout,
): Promise<Captured> {
  const lines = await lookInSubmodules(runners, worktree, launch);
  const byAgent = (pattern: RegExp): string[] =>
    lines.flatMap((line) => (inSubmodules.includes(line) ? [] : (pattern.exec(line)?.[1] ?? [])));
  const unpublished = byAgent(/^unpublished \w+ (.+)$/);
  const capture = await worktree.capture(
    [],
    unpublished.map((path) => ({ kind: "unpublishedCommit", path })),
  );
  const held = (wanted: HeldBack["kind"]): string[] =>
    capture.heldBack.filter(({ kind }) => kind === wanted).map(({ path }) => path);
  const output = strandedWork({
    edits: byAgent(/^edited (.+)$/),
    commits: held("unpublishedCommit"),
    pointers: held("missingObject"),
    // Beside a change, a spare branch or a stash is only a backup.
    setAside: capture.tree === worktree.tree ? await worktree.setAside() : [],
  });
  if (!output) return { capture, stranded: null };
  onEntry({ at: engine.clock.now(), kind: "notice", text: output });
  const command = "Check that all of the work can be pushed";
  return { capture, stranded: { command, passed: false, output } };
}
