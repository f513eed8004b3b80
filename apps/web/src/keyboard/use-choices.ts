"use client";
import { useQuery } from "@tanstack/react-query";
import { CircleDot, Keyboard, Play, Plus, type LucideIcon } from "lucide-react";
import { itemHref, itemName } from "@/item/address";
import { trpc } from "@/live/trpc";
import type { NavEntry } from "@/shell/places";
import { useMayOperate } from "@/shell/role";

export interface Choice {
  name: string;
  icon: LucideIcon;
  /** Null for the list of shortcuts, which is no page. */
  href: string | null;
  keys?: string;
  detail?: string;
}

const MOST_ISSUES = 8;

const ACTIONS: Choice[] = [
  { name: "File an issue", icon: Plus, href: "/issues?do=file", keys: "C" },
  { name: "Start issues", icon: Play, href: "/issues?do=start" },
];

/** What the palette offers for the text typed: screens and actions, then issues. */
export function useChoices(places: NavEntry[], typed: string): { choices: Choice[]; whyNone: string } {
  const search = typed.trim();
  const found = useQuery(trpc.items.list.queryOptions({ search }, { enabled: search !== "" }));
  const commands: Choice[] = [
    ...places.map(({ name, icon, href, key }) => ({ name, icon, href, keys: `G ${key.toUpperCase()}` })),
    ...(useMayOperate() ? ACTIONS : []),
    { name: "Keyboard shortcuts", icon: Keyboard, href: null, keys: "?" },
  ];
  const issues = (found.data?.rows ?? [])
    .slice(0, MOST_ISSUES)
    .map((item) => ({ name: item.title, icon: CircleDot, href: itemHref(item.id), detail: itemName(item) }));
  return {
    choices: [...commands.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase())), ...issues],
    whyNone: found.isLoading ? "Searching…" : found.isError ? "The search failed." : "Nothing matches.",
  };
}
