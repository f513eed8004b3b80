import type { ReactNode } from "react";

export function Key({ children }: { children: string }): ReactNode {
  return (
    <span className="flex shrink-0 gap-1">
      {children.split(" ").map((key, index) => (
        <kbd
          key={index}
          className="min-w-5 rounded border bg-well px-1 text-center font-sans text-[11px] leading-4.5 text-soft"
        >
          {key}
        </kbd>
      ))}
    </span>
  );
}
