"use client";
import { useMemo, type ReactNode } from "react";
import { Decoration, Diff, Hunk } from "react-diff-view";
import { parseHunks } from "./hunks";
import { tokensOf } from "./syntax";

/** One file's unified hunks, with no header before them. `path` picks the syntax. */
export function DiffView({ path, text }: { path: string; text: string }): ReactNode {
  const hunks = useMemo(() => parseHunks(text), [text]);
  const tokens = useMemo(() => tokensOf(path, hunks), [path, hunks]);
  return (
    <Diff viewType="unified" diffType="modify" hunks={hunks} tokens={tokens}>
      {() =>
        hunks.flatMap((hunk) => [
          <Decoration key={`head ${hunk.content}`}>{hunk.content}</Decoration>,
          <Hunk key={hunk.content} hunk={hunk} />,
        ])
      }
    </Diff>
  );
}
