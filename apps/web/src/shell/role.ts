"use client";
import type { Role } from "@checkweigh/domain";
import { createContext, useContext } from "react";

export const RoleContext = createContext<Role>("viewer");

/** Only for what to show: each procedure checks the role itself. */
export function useMayOperate(): boolean {
  return useContext(RoleContext) !== "viewer";
}
