"use client";
import type { ReactNode } from "react";
import { useForge } from "@/shell/forge";
import { OutLink } from "@/ui/button";

/** An item's own address is its issue's, or else its pull request's already. */
export function PullLink({
  item: { url, pull },
}: {
  item: { url: string | null; pull: number | null };
}): ReactNode {
  const folder = useForge() === "gitea" ? "pulls" : "pull";
  if (!url || !pull) return null;
  return <OutLink href={url.replace(/\/issues\/\d+$/, `/${folder}/${pull}`)}>Pull request #{pull}</OutLink>;
}
