import { followLines, issueStream, parseItemId, proofOf } from "@checkweigh/domain";
import { gitOf, type Engine } from "../engine";
import type { Queries } from "../ports/queries";
import type { ShownDiff } from "../ports/workspace";

/** A finding, at its lines in a step's diff. */
export interface ProofMark {
  path: string;
  line: number;
  endLine: number;
  code: string;
  message: string;
}

/** Empty unless the issue's proof is of the commit that the step shows. */
export async function proofMarks(engine: Engine & { store: Queries }, step: string): Promise<ProofMark[]> {
  const row = await engine.store.step(step);
  const change = row?.step.plan.change;
  if (!row || !change || change.patch || parseItemId(row.item).kind !== "issue") return [];
  const run = proofOf((await engine.store.load(issueStream, row.item)).state);
  const marks = (run?.head === change.head ? (run.report?.findings ?? []) : []).flatMap(
    ({ path, line, endLine, code, message }) =>
      path === null || line === null ? [] : [{ path, line, endLine: endLine ?? line, code, message }],
  );
  if (!run || marks.length === 0 || change.base === run.base) return marks;

  // The step shows the merged file, whose lines move with whatever the base has gained since the head left it.
  const git = gitOf(engine, row.repo);
  const proved = await git.showDiff(run.base, run.head, null);
  const shown = await git.showDiff(change.base, change.head, null);
  const moved: ProofMark[] = [];
  for (const path of new Set(marks.map((mark) => mark.path))) {
    const follow = followLines(await hunksIn(proved, path), await hunksIn(shown, path));
    if (!follow) continue;
    for (const mark of marks.filter((one) => one.path === path))
      moved.push({ ...mark, line: follow(mark.line), endLine: follow(mark.endLine) });
  }
  return moved;
}

async function hunksIn(diff: ShownDiff, path: string): Promise<string> {
  const index = diff.files.findIndex((file) => file.path === path);
  return new TextDecoder().decode((index < 0 ? null : await diff.hunksOf(index)) ?? undefined);
}
