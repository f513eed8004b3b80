import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Told } from "@/text/told";

export function Screen({
  title,
  lead,
  actions,
  children,
}: {
  title: string;
  lead: string;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="space-y-6">
      <header className="flex flex-wrap items-start justify-between gap-3">
        <div className="min-w-0 flex-1 basis-72">
          <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
          <p className="mt-1 text-soft">{lead}</p>
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

export function Section({
  title,
  note,
  children,
}: {
  title: string;
  note?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title} className="min-w-0 space-y-2.5">
      <div>
        <h2 className="font-semibold">{title}</h2>
        {note && <p className="mt-0.5 text-[13px] text-soft">{note}</p>}
      </div>
      {children}
    </section>
  );
}

/** A labelled part of a card. */
export function Part({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div role="group" aria-label={label} className="min-w-0 space-y-1.5">
      <p className="text-xs font-medium text-soft">{label}</p>
      {children}
    </div>
  );
}

/** Small facts in a line that wraps. */
export function Facts({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return (
    <div className={clsx("flex flex-wrap items-center gap-x-3 gap-y-1 text-xs text-soft", className)}>
      {children}
    </div>
  );
}

export function Rows({ children }: { children: ReactNode }): ReactNode {
  return <ul className="card divide-y overflow-hidden">{children}</ul>;
}

export function Bullets({ lines }: { lines: string[] }): ReactNode {
  return (
    <ul className="list-disc space-y-1 pl-4 marker:text-edge">
      {lines.map((line, index) => (
        <li key={index}>
          <Told>{line}</Told>
        </li>
      ))}
    </ul>
  );
}
