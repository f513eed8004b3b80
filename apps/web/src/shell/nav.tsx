"use client";
import { useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { Bot, CircleDot, Inbox, Scale, Settings } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { trpc } from "@/live/trpc";

const PLACES = [
  { href: "/", name: "Inbox", icon: Inbox, covers: /^\/$/ },
  { href: "/agents", name: "Agents", icon: Bot, covers: /^\/agents/ },
  { href: "/issues", name: "Issues", icon: CircleDot, covers: /^\/(issues|discussions)/ },
  { href: "/verifications", name: "Verifications", icon: Scale, covers: /^\/verifications/ },
  { href: "/settings", name: "Settings", icon: Settings, covers: /^\/settings/ },
];

/** A column in the sidebar, and a bar at the bottom of a phone. */
export function Nav({ isAdmin }: { isAdmin: boolean }): ReactNode {
  const path = usePathname();
  const { data: waiting = 0 } = useQuery(trpc.inbox.count.queryOptions());
  return (
    <nav
      aria-label="Main"
      className="fixed inset-x-0 bottom-0 z-20 flex border-t bg-card md:static md:flex-1 md:flex-col md:gap-0.5 md:border-0 md:bg-transparent"
    >
      {PLACES.filter(({ href }) => isAdmin || href !== "/settings").map(
        ({ href, name, icon: Icon, covers }) => (
          <Link
            key={href}
            href={href}
            aria-current={covers.test(path) ? "page" : undefined}
            className={clsx(
              "relative flex flex-1 flex-col items-center gap-1 py-2 text-[11px] font-medium md:h-8 md:flex-none md:flex-row md:gap-2.5 md:rounded-md md:px-2 md:text-[13px]",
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
        ),
      )}
    </nav>
  );
}
