"use client";
import type { ReactNode } from "react";
import { createPortal } from "react-dom";

const ID = "dock";

/** Banners come and go by themselves, so they sit at the foot of the window, where they push nothing aside. */
export function Dock({ children }: { children: ReactNode }): ReactNode {
  return (
    <div
      id={ID}
      className="sticky bottom-16 z-10 space-y-2 rounded-md bg-page shadow-lg empty:hidden md:bottom-2"
    >
      {children}
    </div>
  );
}

export function Docked({ children }: { children: ReactNode }): ReactNode {
  const dock = document.getElementById(ID);
  return dock ? createPortal(children, dock) : children;
}
