"use client";
import { createContext, useMemo } from "react";
import { useDraft } from "@/ui/use-draft";
import { idOf, type Line, type LineComment } from "./line-comments";

/** The item on whose lines the diffs below take comments. */
export const CommentedItem = createContext<string | null>(null);

interface LineComments {
  comments: LineComment[];
  write(line: Line, text: string): void;
  remove(line: Line): void;
  clear(): void;
}

export const lineDraftOf = (item: string | null): string => `lines:${item}`;
export const commentsIn = (draft: string): LineComment[] =>
  draft ? (JSON.parse(draft) as LineComment[]) : [];

/** They are drafts of the item and not of one plan, so they outlast a plan that goes stale. */
export function useLineComments(item: string | null): LineComments {
  const [stored, store] = useDraft(lineDraftOf(item));
  const comments = useMemo(() => commentsIn(stored), [stored]);
  const others = (line: Line): LineComment[] => comments.filter((one) => idOf(one) !== idOf(line));
  const keep = (next: LineComment[]): void => store(next.length > 0 ? JSON.stringify(next) : "");
  return {
    comments,
    write: (line, text) => keep([...others(line), { ...line, text }]),
    remove: (line) => keep(others(line)),
    clear: () => keep([]),
  };
}
