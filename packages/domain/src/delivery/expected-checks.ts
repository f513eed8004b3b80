import { touchedPaths } from "../rules/risk/grade-paths";
import { areaOf, type RecentPull } from "../words/snapshot/check-signs";
import type { ChangedFile } from "../words/snapshot/diff";

/** Few enough that a new check is usual, and a retired one is not, after three pull requests. */
const SAMPLE_SIZE = 5;

/**
 * The checks that at least half of the latest pull requests ran. A name is listed once for each check that has it,
 * so that a status does not stand in for a check run of the same name.
 */
export function usualChecks(recent: RecentPull[], files: ChangedFile[]): string[] {
  const checked = recent.filter(({ ran }) => ran.length > 0);
  const settled = checked.filter(({ isSettled }) => isSettled);
  const sample = (settled.length > 0 ? settled : checked).slice(0, SAMPLE_SIZE);
  const areas = touchedPaths(files).map(areaOf);
  return unionOf(sample.map(({ ran }) => ran)).filter((name, index, all) => {
    const nth = countOf(all.slice(0, index + 1), name);
    const having = sample.filter(({ ran }) => countOf(ran, name) >= nth);
    const lacking = sample.filter((pull) => !having.includes(pull));
    return having.length >= lacking.length && !isFilteredOut(areas, having, lacking);
  });
}

/** A path filter explains which pull requests ran a check, and this change keeps to folders that did not set it off. */
function isFilteredOut(areas: string[], having: RecentPull[], lacking: RecentPull[]): boolean {
  const quiet = new Set(lacking.flatMap((pull) => pull.areas));
  return (
    areas.length > 0 &&
    areas.every((area) => quiet.has(area)) &&
    having.every((pull) => pull.areas.some((area) => !quiet.has(area)))
  );
}

/** Each name as many times as any one list has it. */
function unionOf(lists: string[][]): string[] {
  return lists.reduce((union, list) => [...union, ...without(list, union)], []);
}

/** Each name in `taken` takes away one of that name. */
export function without(names: string[], taken: string[]): string[] {
  return names.filter((name, index) => countOf(names.slice(0, index + 1), name) > countOf(taken, name));
}

function countOf(names: string[], name: string): number {
  return names.filter((other) => other === name).length;
}
