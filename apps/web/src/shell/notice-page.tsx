import type { ReactNode } from "react";
import { Logo } from "./logo";

/** A whole page with one thing to say, outside the dashboard. */
export function NoticePage({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <main className="m-auto w-full max-w-md space-y-5 p-4">
      <Logo />
      <div className="card space-y-3 p-6 shadow-xs">
        <h1 className="text-lg font-semibold tracking-tight">{title}</h1>
        {children}
      </div>
    </main>
  );
}
