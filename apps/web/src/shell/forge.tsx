"use client";
import type { ForgeKind } from "@checkweigh/engine";
import { createContext, useContext, type ReactNode } from "react";
import { forgeName } from "@/text/forge-name";

/** Null until set-up has chosen one. */
export const ForgeContext = createContext<ForgeKind | null>(null);

export function useForge(): ForgeKind | null {
  return useContext(ForgeContext);
}

export function ForgeName(): ReactNode {
  return forgeName(useForge());
}
