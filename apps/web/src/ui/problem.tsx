import { CircleAlert } from "lucide-react";
import type { ReactNode } from "react";

export function Problem({ children }: { children: ReactNode }): ReactNode {
  return (
    <div
      role="alert"
      className="flex items-center gap-2 rounded-md border border-bad/25 bg-bad/6 px-3 py-2 text-[13px] text-bad"
    >
      <CircleAlert className="size-4 shrink-0" />
      {children}
    </div>
  );
}
