import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <span className="flex items-center gap-2 text-[15px] font-semibold tracking-tight">
      <img src="/icon.svg" alt="" width={22} height={22} />
      Checkweigh
    </span>
  );
}
