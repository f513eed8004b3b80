import type { ReactNode } from "react";

interface Props {
  title: string;
  figure?: string;
  note: string;
  children: ReactNode;
}

export function Panel({ title, figure, note, children }: Props): ReactNode {
  return (
    <section aria-label={title} className="card min-w-0 space-y-4 p-4">
      <div>
        <h2 className="text-[13px] font-semibold">{title}</h2>
        <p className="mt-0.5 text-xs text-soft">
          {figure && (
            <span className="mr-2 text-2xl font-semibold tracking-tight text-ink tabular-nums">{figure}</span>
          )}
          {note}
        </p>
      </div>
      {children}
    </section>
  );
}

export function Meter({
  name,
  text,
  share,
  fill,
}: {
  name: ReactNode;
  text: ReactNode;
  share: number;
  fill: string;
}): ReactNode {
  return (
    <div className="space-y-1.5">
      <p className="flex flex-wrap items-baseline justify-between gap-x-3 text-[13px]">
        <span className="min-w-0">{name}</span>
        <span className="text-xs text-soft tabular-nums">{text}</span>
      </p>
      <div className="h-1.5 overflow-hidden rounded-full bg-ink/8">
        <div className={`h-full rounded-full ${fill}`} style={{ width: `${share * 100}%` }} />
      </div>
    </div>
  );
}
