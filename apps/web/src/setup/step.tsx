import { clsx } from "clsx";
import { Check } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  number: number;
  title: string;
  note: string;
  isDone: boolean;
  children: ReactNode;
}

export function Step({ number, title, note, isDone, children }: Props): ReactNode {
  return (
    <section aria-label={title} className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-2.5">
      <span
        className={clsx(
          "flex size-6 items-center justify-center rounded-full text-xs font-semibold",
          isDone ? "bg-good/12 text-good" : "border border-edge bg-card",
        )}
      >
        {isDone ? <Check role="img" aria-label="Done" className="size-3.5" /> : number}
      </span>
      <div>
        <h2 className="leading-6 font-semibold">{title}</h2>
        <p className="text-[13px] text-soft">{note}</p>
      </div>
      <div className="col-span-2 space-y-3 empty:hidden sm:col-span-1 sm:col-start-2">{children}</div>
    </section>
  );
}
