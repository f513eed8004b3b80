import { clip, oneLine } from "../../words/text/neutralise";
import { placeInHead, textOf, type FileChange, type FileEdit, type FileText } from "./change";
import type { LineHunk, Mutant } from "./change";
import { changedLinesIn } from "./manifest";
import { doubtAboutTest } from "./named-as-test";
import { hasParts, toBaseCode, undoFile } from "./sides";

/** One line of the head. It stands for several where lines were removed, or a file is judged whole. */
export interface ChangedSpot {
  path: string;
  line: number;
  lines: number;
}

/** A way to damage the change, which some test should notice. */
export interface Probe {
  spots: ChangedSpot[];
  /** Completes "No test fails when …". */
  action: string;
  /** Made when needed, since each holds a whole file. */
  edits: () => FileEdit[];
  /** It changes what set-up installs. */
  needsSetUp?: true;
  /** No parsed mutant follows it, so a failure to load leaves its lines unknown. */
  isOnlyProbe?: true;
  /** It may only break the syntax, so a failure is no evidence that a test asserts anything. */
  isBlind?: true;
}

export interface ProbePlan {
  /** Hunks first, then each line's first mutant, and so on, so that a short budget is spread over all lines. */
  probes: Probe[];
  unreachable: { spots: ChangedSpot[]; reason: string }[];
}

const MOST_MUTANTS_OF_A_LINE = 4;

const UNREACHABLE = {
  submodule: "a submodule cannot be undone",
  unread: "the file or the change is too large to read",
  unparsed: "the parser gave up on this file",
};

export function planProbes(files: FileChange[], base: string): ProbePlan {
  const undoings: Probe[] = [];
  const rounds: Probe[][] = [];
  const unreachable: ProbePlan["unreachable"] = [];
  for (const file of files) {
    const reason = doubtAboutTest(file, files);
    if (reason) unreachable.push({ spots: [wholeOf(file)], reason });
  }
  for (const file of files.filter(
    (one) => one.role === "code" || (one.role === "manifest" && !hasParts(one)),
  )) {
    const { content } = file;
    if (content === "submodule" || content === "unread") {
      unreachable.push({ spots: [wholeOf(file)], reason: UNREACHABLE[content] });
      continue;
    }
    const edits = (): FileEdit[] => undoFile(file, base);
    const isMoved = file.basePath !== null && (file.basePath !== file.path || file.hasNewMode);
    if (content === "opaque" || (isMoved && content.hunks.length === 0)) {
      undoings.push({ spots: [wholeOf(file)], action: "this file's change is undone", edits });
      continue;
    }
    const hunks = content.hunks.flatMap((hunk) => undoHunk(file, content, hunk, base) ?? []);
    const spots = hunks.flatMap((probe) => probe.spots);
    for (const probe of hunks) undoings.push(probe);
    if (content.mutants === "unparsed") unreachable.push({ spots, reason: UNREACHABLE.unparsed });
    for (const [round, probe] of mutate(file.path, content, spots)) (rounds[round] ??= []).push(probe);
    if (content.mutants === "noParser")
      for (const probe of hunks.flatMap((hunk) => removeLines(file.path, content, hunk.spots)))
        (rounds[0] ??= []).push(probe);
  }
  return {
    probes: [
      ...undoDotfiles(files, undoings, base),
      ...undoings,
      ...rounds.flat(),
      ...undoDependencies(files, base),
    ],
    unreachable,
  };
}

function wholeOf({ path, changedLines }: FileChange): ChangedSpot {
  return { path, line: 1, lines: Math.max(changedLines, 1) };
}

/** Null if only comments, blank lines or line ends changed. */
function undoHunk(file: FileChange, text: FileText, hunk: LineHunk, base: string): Probe | null {
  const { path } = file;
  const removed = text.base.bare.slice(hunk.base.start, hunk.base.end).filter(Boolean);
  const added = text.head.bare.slice(hunk.head.start, hunk.head.end);
  if (removed.join("\n") === added.filter(Boolean).join("\n")) return null;

  const spots = added.flatMap((line, index) =>
    line ? { path, line: hunk.head.start + index + 1, lines: 1 } : [],
  );
  const edits = (): FileEdit[] => {
    if (file.isDeleted || file.basePath === null) return undoFile(file, base);
    const { lines } = text.head;
    const before = text.base.lines.slice(hunk.base.start, hunk.base.end);
    const undone = [...lines.slice(0, hunk.head.start), ...before, ...lines.slice(hunk.head.end)];
    return [{ kind: "write", path, text: undone.join("") }];
  };
  if (spots.length > 0)
    return {
      spots,
      action: "this is undone",
      edits,
      ...(text.mutants === "noParser" && { isOnlyProbe: true }),
    };
  const spot = { path, line: placeInHead(text, hunk.base.start), lines: removed.length };
  return { spots: [spot], action: "what was removed here is put back", edits };
}

/** With no parser, this is what tells a hunk's needed lines from a rider beside them. */
function removeLines(path: string, { head }: FileText, spots: ChangedSpot[]): Probe[] {
  if (spots.length < 2) return [];
  return spots
    .filter(({ line }) => /\w/.test(head.bare[line - 1] ?? ""))
    .map((spot) => ({
      spots: [spot],
      action: "this line is removed",
      edits: () => [{ kind: "write", path, text: head.lines.toSpliced(spot.line - 1, 1).join("") }],
      isBlind: true,
    }));
}

/** Each with its place among the mutants of its line. */
function mutate(path: string, { head, mutants }: FileText, spots: ChangedSpot[]): [number, Probe][] {
  if (typeof mutants === "string") return [];
  const source = head.lines.join("");
  const changed = new Map(spots.map((spot) => [spot.line, spot]));
  const counts = new Map<number, number>();
  return mutants.flatMap((mutant): [number, Probe][] => {
    const { line, start, end, replacement } = mutant;
    const [spot, round] = [changed.get(line), counts.get(line) ?? 0];
    if (!spot || round >= MOST_MUTANTS_OF_A_LINE) return [];
    counts.set(line, round + 1);
    const edits = (): FileEdit[] => [
      { kind: "write", path, text: source.slice(0, start) + replacement + source.slice(end) },
    ];
    return [[round, { spots: [spot], action: describeMutant(source, mutant), edits }]];
  });
}

function describeMutant(source: string, { start, end, replacement }: Mutant): string {
  const shown = (text: string): string => {
    const line = oneLine(text.slice(0, 200)).replaceAll("`", "'");
    return `\`${line.length > 60 ? clip(line, 60) : line}\``;
  };
  return `${shown(source.slice(start, end))} becomes ${shown(replacement)}`;
}

const isDotfile = ({ path }: { path: string }): boolean => /(?:^|\/)\./.test(path);

/** Tests seldom read the settings of CI and of linters, so one trial of them all usually spares one for each hunk. */
function undoDotfiles(files: FileChange[], undoings: Probe[], base: string): Probe[] {
  const probes = undoings.filter(({ spots }) => spots.some(isDotfile));
  const spots = probes.flatMap((probe) => probe.spots);
  const paths = new Set(spots.map(({ path }) => path));
  const edits = (): FileEdit[] =>
    toBaseCode(
      files.filter(({ path }) => paths.has(path)),
      base,
    );
  return probes.length > 1 ? [{ spots, action: "the changes to dotfiles are undone", edits }] : [];
}

/** Manifests and lockfiles must agree with each other, so they are undone together. */
function undoDependencies(files: FileChange[], base: string): Probe[] {
  const changed = files.filter(
    (file) => (file.role === "dependencies" || hasParts(file)) && toBaseCode([file], base).length > 0,
  );
  const spots = changed.flatMap((file) => {
    const text = textOf(file);
    if (file.role === "dependencies" || !text) return wholeOf(file);
    return changedLinesIn(text, "code").map((line) => ({ path: file.path, line, lines: 1 }));
  });
  const action = "the changes to manifests and lockfiles are undone";
  return changed.length > 0
    ? [{ spots, action, edits: () => toBaseCode(changed, base), needsSetUp: true }]
    : [];
}
