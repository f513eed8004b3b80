import type { ReactNode } from "react";

/** A CI log folds its lines with markers such as `##[group]`, which mean nothing to a reader. */
export function withoutLogMarkers(text: string): string {
  return text
    .replace(/^##\[endgroup\].*\n?/gm, "")
    .replace(/##\[(error|warning)\]/g, "$1: ")
    .replace(/##\[(?:group|endgroup|command|section|debug|notice)\]/g, "");
}

const CODE = /^(`{3,})\w*\n([^]*?)\n\1$|`([^`\n]+)`/gm;

/** For Checkweigh's own sentences, which quote paths and logs. Only code is marked up, so `__init__.py` stays as it is. */
export function Told({ children, isOneLine }: { children: string; isOneLine?: boolean }): ReactNode {
  const text = withoutLogMarkers(children);
  const parts: ReactNode[] = [];
  let end = 0;
  for (const { 0: whole, 2: block, 3: span, index } of text.matchAll(CODE)) {
    const look = span || isOneLine ? "px-1 py-0.5" : "block p-2 font-normal";
    parts.push(
      text.slice(end, index),
      <code key={index} className={`rounded bg-ink/6 text-xs ${look}`}>
        {span ?? block}
      </code>,
    );
    end = index + whole.length;
  }
  return (
    <span className={isOneLine ? "min-w-0" : "min-w-0 whitespace-pre-wrap"}>
      {parts}
      {text.slice(end)}
    </span>
  );
}
