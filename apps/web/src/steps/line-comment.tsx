"use client";
import { useEffect, useRef, type KeyboardEvent, type ReactNode } from "react";
import { Button } from "@/ui/button";
import { idOf, placeOf, type Line } from "./line-comments";
import { useLineComments } from "./use-line-comments";

/** A file is one stop for the Tab key, and the arrows move among its lines. */
function moveByArrow(event: KeyboardEvent<HTMLElement>): void {
  const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!by) return;
  const lines = [
    ...(event.currentTarget.closest("table")?.querySelectorAll<HTMLElement>(".line-number") ?? []),
  ];
  const next = lines[lines.indexOf(event.currentTarget) + by];
  if (next) event.preventDefault();
  next?.focus();
}

export function LineNumber({
  line,
  isFirst,
  onPick,
}: {
  line: Line;
  isFirst: boolean;
  onPick(): void;
}): ReactNode {
  return (
    <button
      type="button"
      aria-label={`Comment on ${line.isRemoved ? "removed " : ""}line ${line.number}`}
      tabIndex={isFirst ? 0 : -1}
      onClick={onPick}
      onKeyDown={moveByArrow}
      className="line-number"
    >
      {line.number}
    </button>
  );
}

/** It stands under its line, and is saved as it is typed. */
export function CommentBox({ item, line }: { item: string; line: Line }): ReactNode {
  const { comments, write, remove } = useLineComments(item);
  const text = comments.find((one) => idOf(one) === idOf(line))?.text ?? "";
  const box = useRef<HTMLTextAreaElement>(null);
  const ownNumber = (): HTMLElement | null | undefined =>
    box.current?.closest("tr")?.previousElementSibling?.querySelector(".line-number");
  useEffect(() => {
    // Safari does not focus a button that is clicked.
    if (ownNumber()?.matches(":focus, :hover")) box.current?.focus();
  }, []);
  function leave(isDeleted: boolean): void {
    ownNumber()?.focus();
    if (isDeleted) remove(line);
  }
  return (
    <div className="flex items-start gap-2 border-y border-l-2 border-l-accent bg-page p-2 font-sans">
      <textarea
        ref={box}
        rows={1}
        aria-label={`Comment on ${placeOf(line)}`}
        placeholder="For the agent, if you reject"
        value={text}
        onChange={({ target }) => write(line, target.value)}
        onKeyDown={({ key }) => key === "Escape" && leave(text === "")}
        className="field field-sizing-content min-w-0 flex-1 resize-none leading-5.5"
      />
      <Button look="quiet" onClick={() => leave(true)}>
        Delete
      </Button>
    </div>
  );
}
