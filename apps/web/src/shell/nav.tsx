"use client";
import { useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { Ellipsis, Search } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { useState, type ReactNode } from "react";
import { Help } from "@/keyboard/help";
import { Key } from "@/keyboard/key";
import { Palette } from "@/keyboard/palette";
import { useShortcuts, type Overlay } from "@/keyboard/use-shortcuts";
import { trpc } from "@/live/trpc";
import { placesFor } from "./places";

/** The rest are in the palette. */
const PLACES_ON_A_PHONE = 4;

const TAB =
  "relative flex flex-1 flex-col items-center gap-1 py-2 text-[11px] font-medium md:h-8 md:flex-none md:flex-row md:gap-2.5 md:rounded-md md:px-2 md:text-[13px]";

/** A column in the sidebar, and a bar at the bottom of a phone. */
export function Nav({ isAdmin }: { isAdmin: boolean }): ReactNode {
  const path = usePathname();
  const places = placesFor(isAdmin);
  const { data: waiting = 0 } = useQuery(trpc.inbox.count.queryOptions());
  const [overlay, show] = useState<Overlay>(null);
  useShortcuts(places, show);
  return (
    <>
      <nav
        aria-label="Main"
        className="fixed inset-x-0 bottom-0 z-20 flex border-t bg-card md:static md:flex-1 md:flex-col md:gap-0.5 md:border-0 md:bg-transparent"
      >
        <button
          type="button"
          onClick={() => show("palette")}
          className="mb-2 flex h-8 items-center gap-2.5 rounded-md border bg-card px-2 text-[13px] text-soft hover:text-ink max-md:hidden"
        >
          <Search className="size-4" />
          <span className="flex-1 text-left">Search</span>
          <Key>Ctrl K</Key>
        </button>
        {places.map(({ href, name, icon: Icon, covers }, index) => (
          <Link
            key={href}
            href={href}
            aria-current={covers.test(path) ? "page" : undefined}
            className={clsx(
              TAB,
              index >= PLACES_ON_A_PHONE && "max-md:hidden",
              covers.test(path)
                ? "text-accent md:bg-ink/6 md:text-ink"
                : "text-soft hover:text-ink md:hover:bg-ink/4",
            )}
          >
            <Icon className="size-5 md:size-4" />
            {name}
            {href === "/" && waiting > 0 && (
              <span className="absolute top-1 left-1/2 ml-1.5 min-w-4.5 rounded-full bg-solid px-1 text-center text-[11px] leading-4.5 text-on-solid tabular-nums md:static md:ml-auto">
                {waiting}
              </span>
            )}
          </Link>
        ))}
        <button type="button" onClick={() => show("palette")} className={clsx(TAB, "text-soft md:hidden")}>
          <Ellipsis className="size-5" />
          More
        </button>
      </nav>
      {overlay === "palette" && <Palette places={places} show={show} />}
      {overlay === "help" && <Help places={places} onClose={() => show(null)} />}
    </>
  );
}
