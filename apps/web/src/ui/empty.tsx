import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="flex flex-col items-center rounded-lg border border-dashed border-edge px-6 py-9 text-center">
      <span className="mb-3 rounded-full bg-ink/5 p-2.5 text-soft">
        <Icon className="size-5" />
      </span>
      <p className="font-medium">{title}</p>
      <div className="mt-1 max-w-md text-[13px] text-soft">{children}</div>
    </div>
  );
}

export function Code({ children }: { children: string }): ReactNode {
  return <code className="rounded bg-ink/6 px-1 py-0.5 text-xs text-ink">{children}</code>;
}
