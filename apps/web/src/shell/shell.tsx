"use client";
import type { Person } from "@checkweigh/api";
import type { ForgeKind } from "@checkweigh/engine";
import { QueryClientProvider } from "@tanstack/react-query";
import { clsx } from "clsx";
import { LogOut } from "lucide-react";
import Link from "next/link";
import { useEffect, type ReactNode } from "react";
import { HealthBanner } from "@/health/health-banner";
import { queryClient } from "@/live/trpc";
import { useLive } from "@/live/use-live";
import { words } from "@/text/format";
import { Dock } from "@/ui/dock";
import { keepFocus } from "@/ui/keep-focus";
import { Problem } from "@/ui/problem";
import { toast, Toasts } from "@/ui/toasts";
import { DraftOwner } from "@/ui/use-draft";
import { ForgeContext } from "./forge";
import { Logo } from "./logo";
import { Nav } from "./nav";
import { RoleContext } from "./role";

const DOTS = { connecting: "bg-edge", live: "bg-good", lost: "bg-bad" };

async function signOut(): Promise<void> {
  const response = await fetch("/api/auth/sign-out", { method: "POST" }).catch(() => null);
  if (response?.ok) window.location.assign("/signed-out");
  else toast("refused", "You are still signed in: the server did not answer.");
}

export function Shell({
  person,
  forge,
  children,
}: {
  person: Person;
  forge: ForgeKind | null;
  children: ReactNode;
}): ReactNode {
  const connection = useLive();
  useEffect(keepFocus, []);
  return (
    <QueryClientProvider client={queryClient}>
      <RoleContext value={person.role}>
        <a href="#content" className="card sr-only z-40 focus:not-sr-only focus:fixed focus:m-2 focus:p-2">
          Skip to content
        </a>
        <div className="flex flex-1 flex-col md:flex-row">
          <header className="flex items-center justify-between border-b px-4 py-2 md:sticky md:top-(--banner) md:h-[calc(100dvh-var(--banner))] md:w-56 md:shrink-0 md:flex-col md:items-stretch md:gap-4 md:border-b-0 md:p-3">
            <Link href="/" className="md:px-1.5 md:py-1.5">
              <Logo />
            </Link>
            <Nav isAdmin={person.role === "admin"} />
            <div className="flex min-w-0 items-center gap-3 md:pl-2">
              <div className="min-w-0 flex-1 text-xs max-md:text-right">
                <p className="truncate font-medium">{person.name}</p>
                <p className="flex items-center gap-1.5 text-soft">
                  {words(person.role)}
                  <span className={clsx("size-1.5 rounded-full", DOTS[connection])} />
                  {connection === "lost" ? "Offline" : words(connection)}
                </p>
              </div>
              <button
                type="button"
                aria-label="Sign out"
                title="Sign out"
                onClick={() => void signOut()}
                className="rounded-md p-2 text-soft hover:bg-ink/5 hover:text-ink"
              >
                <LogOut className="size-4" />
              </button>
            </div>
          </header>
          <div className="flex min-w-0 flex-1 flex-col md:border-l">
            <main
              id="content"
              className="mx-auto flex w-full flex-1 max-w-5xl flex-col gap-4 has-data-wide:max-w-[100rem] px-4 pt-5 pb-24 md:px-8 md:pt-8"
            >
              <div className="min-w-0 flex-1 space-y-4">
                <ForgeContext value={forge}>
                  <DraftOwner value={person.id}>{children}</DraftOwner>
                </ForgeContext>
              </div>
              <Dock>
                {connection === "lost" && (
                  <Problem>
                    Live updates have stopped, so this screen may be out of date. Reconnecting…
                  </Problem>
                )}
                <HealthBanner isAdmin={person.role === "admin"} />
              </Dock>
            </main>
          </div>
        </div>
        <Toasts />
      </RoleContext>
    </QueryClientProvider>
  );
}
