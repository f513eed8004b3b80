import { useEffect, useEffectEvent, type ReactNode } from "react";
import { counted } from "@/text/format";
import type { Cards } from "./use-cards";

/** What follows the cards. While the pointer is on it, a new card would push it away, and so waits. */
export function BelowCards({
  of: { waiting, setPointerBelow },
  children,
}: {
  of: Cards;
  children: ReactNode;
}): ReactNode {
  // An element that is removed under the pointer is sent no `pointerleave`.
  const onRemoved = useEffectEvent(() => setPointerBelow(false));
  useEffect(() => () => onRemoved(), []);
  return (
    <div onPointerEnter={() => setPointerBelow(true)} onPointerLeave={() => setPointerBelow(false)}>
      <div role="status" className="pointer-events-none sticky top-10 z-10 flex h-0 items-center justify-end">
        {waiting > 0 && (
          <p className="rounded-full bg-solid px-3 py-1 text-xs font-medium text-on-solid shadow-sm">
            {counted(waiting, "new card")} will appear when the pointer leaves this list
          </p>
        )}
      </div>
      {children}
    </div>
  );
}
