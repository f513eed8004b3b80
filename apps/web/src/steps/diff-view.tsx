"use client";
import { use, useCallback, useLayoutEffect, useMemo, useRef, type ReactElement, type ReactNode } from "react";
import {
  Decoration,
  Diff,
  getChangeKey,
  Hunk,
  type ChangeData,
  type GutterOptions,
  type HunkData,
} from "react-diff-view";
import { Marks, type Mark } from "@/proof/marks";
import { words } from "@/text/format";
import { Told } from "@/text/told";
import { parseHunks } from "./hunks";
import { CommentBox, LineNumber } from "./line-comment";
import { idOf, QUOTED_LENGTH, type Line } from "./line-comments";
import { tokensOf } from "./syntax";
import { CommentedItem, useLineComments } from "./use-line-comments";

function hunkRows(hunks: HunkData[]): ReactElement[] {
  return hunks.flatMap((hunk) => [
    <Decoration key={`head ${hunk.content}`}>{hunk.content}</Decoration>,
    <Hunk key={hunk.content} hunk={hunk} />,
  ]);
}

/** One file's unified hunks, with no header before them. `path` picks the syntax. */
export function DiffView({ path, text }: { path: string; text: string }): ReactNode {
  const hunks = useMemo(() => parseHunks(text), [text]);
  const tokens = useMemo(() => tokensOf(path, hunks), [path, hunks]);
  const marks = use(Marks);
  const item = use(CommentedItem);
  const lineComments = useLineComments(item);

  // A file may have thousands of rows. They are drawn again when a comment is added, and not for each key typed in it.
  const latest = useRef(lineComments);
  useLayoutEffect(() => void (latest.current = lineComments));
  const commented = lineComments.comments
    .filter((one) => one.path === path)
    .map(idOf)
    .sort()
    .join("\n");

  const marked = useMemo(() => {
    const { selectedChanges, widgets } = markLines(
      hunks,
      marks.filter((mark) => mark.path === path),
    );
    const ids = new Set(commented.split("\n"));
    for (const change of commented ? hunks.flatMap(({ changes }) => changes) : []) {
      const line = lineOf(path, change);
      if (item && ids.has(idOf(line)))
        (widgets[getChangeKey(change)] ??= []).push(<CommentBox key="comment" item={item} line={line} />);
    }
    return { selectedChanges, widgets };
  }, [hunks, marks, path, item, commented]);

  const renderGutter = useCallback(
    ({ change, side, renderDefault }: GutterOptions): ReactNode => {
      if (!item || side !== (change.type === "delete" ? "old" : "new")) return renderDefault();
      const line = lineOf(path, change);
      function begin(): void {
        const { comments, write } = latest.current;
        if (!comments.some((one) => idOf(one) === idOf(line))) write(line, "");
      }
      return <LineNumber line={line} isFirst={change === hunks[0]?.changes[0]} onPick={begin} />;
    },
    [item, path, hunks],
  );

  return (
    <Diff viewType="unified" diffType="modify" {...{ hunks, tokens, renderGutter }} {...marked}>
      {hunkRows}
    </Diff>
  );
}

function lineOf(path: string, change: ChangeData): Line {
  const number = change.type === "normal" ? change.newLineNumber : change.lineNumber;
  return { path, isRemoved: change.type === "delete", number, code: change.content.slice(0, QUOTED_LENGTH) };
}

/** Selects each finding's lines, and puts its message under the last of them. */
function markLines(
  hunks: HunkData[],
  marks: Mark[],
): { selectedChanges: string[]; widgets: Record<string, ReactNode[]> } {
  const changes = hunks.flatMap((hunk) => hunk.changes);
  const selectedChanges: string[] = [];
  const widgets: Record<string, ReactNode[]> = {};
  for (const [index, { line, endLine, code, message }] of marks.entries()) {
    const keys = changes
      .filter((change) => newLineOf(change) >= line && newLineOf(change) <= endLine)
      .map(getChangeKey);
    const last = keys.at(-1);
    if (!last) continue;
    for (const key of keys) selectedChanges.push(key);
    (widgets[last] ??= []).push(
      <p key={index} role="note" className="proof-note">
        <b>{words(code)}</b> <Told isOneLine>{message}</Told>
      </p>,
    );
  }
  return { selectedChanges, widgets };
}

function newLineOf(change: ChangeData): number {
  if (change.type === "delete") return -1;
  return change.type === "insert" ? change.lineNumber : change.newLineNumber;
}
