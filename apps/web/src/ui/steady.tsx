"use client";
import { clsx } from "clsx";
import { useLayoutEffect, useRef, type ReactNode } from "react";

/**
 * Keeps its height when its content changes by itself, so that nothing below it moves; what no longer fits scrolls.
 * It follows its content only while the person works in it, and when the window is resized.
 */
export function Steady({
  isOn = true,
  className,
  children,
}: {
  isOn?: boolean;
  className?: string;
  children: ReactNode;
}): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = ref.current;
    if (!box || !isOn) return;
    const release = (): void => void (box.style.height = "");
    const hold = (): void => void (box.style.height = `${box.getBoundingClientRect().height}px`);
    const listening = new AbortController();
    const options = { signal: listening.signal };
    box.addEventListener("pointerdown", release, options);
    box.addEventListener("click", release, options);
    // With a button down, the pointer may be dragging a corner to resize something.
    box.addEventListener("pointerleave", ({ buttons }) => buttons === 0 && hold(), options);
    box.addEventListener("focusout", () => box.matches(":active") || hold(), options);
    window.addEventListener("resize", release, options);
    window.addEventListener("resize", hold, options);
    hold();
    return () => {
      listening.abort();
      release();
    };
  }, [isOn]);
  return (
    <div ref={ref} className={clsx("overflow-y-auto", className)}>
      {children}
    </div>
  );
}
