import {
  lineHunksIn,
  sourceText,
  splitLines,
  type FileChange,
  type FileRole,
  type LineHunk,
} from "@checkweigh/domain";
import type { SourceFile } from "../ports/syntax";
import type { ShownDiff, ShownFile } from "../ports/workspace";
import type { ProofPorts, ProofRequest } from "./context";

/** These bound the work that is done on the caller's thread. What lies past them is reported as not reached. */
const MOST_FILES = 500;
const MOST_FILE_BYTES = 1024 * 1024;
const MOST_BYTES = 6 * MOST_FILE_BYTES;
const MOST_CHANGED_LINES = 20_000;
const PARSING_LIMIT_MS = 60_000;

const SUBMODULE = "160000";
const LINK = "120000";

interface Texts {
  base: string;
  head: string;
  hunks: LineHunk[];
}

type Unparsed = Omit<FileChange, "content"> & { content: Texts | Extract<FileChange["content"], string> };

export async function readChange(
  context: ProofPorts & ProofRequest,
  roleOf: (path: string) => FileRole,
): Promise<FileChange[]> {
  const { git, syntax, base, head, signal } = context;
  const files = await readTexts(context, await git.showDiff(base, head, null), roleOf);
  const sources = files.flatMap(sourcesOf);
  const outlines = (await syntax.outline(sources, PARSING_LIMIT_MS, signal)).values();
  return files.map(({ content, ...file }) => {
    if (typeof content === "string") return { ...file, content };
    const [before, after] = [outlines.next().value, outlines.next().value];
    return {
      ...file,
      content: {
        base: sourceText(content.base, before?.bare ?? content.base),
        head: sourceText(content.head, after?.bare ?? content.head),
        hunks: content.hunks,
        mutants: after ? (after.mutants ?? "noParser") : "unparsed",
      },
    };
  });
}

function sourcesOf({ path, basePath, role, content }: Unparsed): SourceFile[] {
  if (typeof content === "string") return [];
  const mutate = content.hunks.map(({ head }): [number, number] => [head.start + 1, head.end]);
  return [
    { path: basePath ?? path, text: content.base, mutate: [] },
    { path, text: content.head, mutate: role === "code" ? mutate : [] },
  ];
}

async function readTexts(
  { git, base, head, signal }: ProofPorts & ProofRequest,
  diff: ShownDiff,
  roleOf: (path: string) => FileRole,
): Promise<Unparsed[]> {
  const files = diff.files.flatMap((shown, index) =>
    apart(shown, roleOf).map((file) => ({ file, shown, index })),
  );
  let room = MOST_CHANGED_LINES;
  const wanted = files
    .filter(({ file }) => file.content === "unread" && file.role !== "docs" && file.role !== "dependencies")
    // Tests come first, since one that is not read could have been removed unseen.
    .sort((a, b) => Number(b.file.role === "test") - Number(a.file.role === "test"))
    .filter(({ file }) => file.changedLines <= room && (room -= file.changedLines) >= 0)
    .slice(0, MOST_FILES);
  const contentsAt = async (commit: string, paths: string[]): Promise<Map<string, Uint8Array>> =>
    new Map((await git.readFiles(commit, paths)).files.map(({ path, content }) => [path, content]));
  const [before, after] = await Promise.all([
    contentsAt(
      base,
      wanted.flatMap(({ file }) => file.basePath ?? []),
    ),
    contentsAt(
      head,
      wanted.flatMap(({ file }) => (file.isDeleted ? [] : file.path)),
    ),
  ]);

  let bytesLeft = MOST_BYTES;
  for (const { file, shown, index } of wanted) {
    signal.throwIfAborted();
    const old = file.basePath === null ? new Uint8Array() : before.get(file.basePath);
    const now = file.isDeleted ? new Uint8Array() : after.get(file.path);
    if (!old || !now || Math.max(old.length, now.length) > Math.min(MOST_FILE_BYTES, bytesLeft)) continue;
    bytesLeft -= old.length + now.length;
    const [baseText, headText] = [decode(old), decode(now)];
    if (baseText === null || headText === null) {
      file.content = "opaque";
      continue;
    }
    const isWhole = file.basePath === null || file.isDeleted;
    const unified = isWhole || shown.additions + shown.deletions === 0 ? null : await diff.hunksOf(index);
    const hunks = isWhole
      ? [wholeHunk(baseText, headText)]
      : lineHunksIn(new TextDecoder().decode(unified ?? undefined));
    file.content = { base: baseText, head: headText, hunks };
  }
  return files.map(({ file }) => file);
}

/** A move from one role to another, as of a test out of its folder, is a deletion and an addition. */
function apart(shown: ShownFile, roleOf: (path: string) => FileRole): Unparsed[] {
  const { path, previousPath, mode, previousMode, isBinary } = shown;
  const modes = [mode, previousMode];
  const file: Unparsed = {
    path,
    basePath: previousMode === null ? null : (previousPath ?? path),
    isDeleted: mode === null,
    role: roleOf(path),
    content: modes.includes(SUBMODULE) ? "submodule" : isBinary || modes.includes(LINK) ? "opaque" : "unread",
    changedLines: Math.max(shown.additions, shown.deletions),
    hasNewMode: mode !== null && previousMode !== null && mode !== previousMode,
  };
  if (previousPath === null || roleOf(previousPath) === file.role) return [file];
  return [
    { ...file, path: previousPath, isDeleted: true, role: roleOf(previousPath) },
    { ...file, basePath: null },
  ];
}

function wholeHunk(base: string, head: string): LineHunk {
  return {
    base: { start: 0, end: splitLines(base).length },
    head: { start: 0, end: splitLines(head).length },
  };
}

/** Null unless it is UTF-8. A byte order mark is kept, so that an edited file differs only by its edit. */
function decode(bytes: Uint8Array): string | null {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return null;
  }
}
