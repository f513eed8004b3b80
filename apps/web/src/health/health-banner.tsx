"use client";
import type { Trouble } from "@checkweigh/engine";
import { useQuery } from "@tanstack/react-query";
import { TriangleAlert } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { FOLLOWS_NOTHING } from "@/live/refresh";
import { client, statusOf, trpc } from "@/live/trpc";

const DATABASE: Trouble = {
  about: "database",
  headline: "The database does not answer.",
  advice: "All work waits until it does. Check Postgres and its disk.",
};

/** With no database nobody can be identified, so that one fault is learnt from the public health route. */
async function troubles(): Promise<Trouble[]> {
  try {
    return await client.health.query();
  } catch (error) {
    if (statusOf(error) !== 401 && (await fetch("/api/health?only=connections")).status === 503)
      return [DATABASE];
    throw error;
  }
}

export function HealthBanner({ isAdmin }: { isAdmin: boolean }): ReactNode {
  const { data = [] } = useQuery({
    queryKey: trpc.health.queryKey(),
    queryFn: troubles,
    refetchInterval: 10_000,
    retry: false,
    ...FOLLOWS_NOTHING,
  });
  const isInSetup = usePathname() === "/setup";
  const shown = data.filter(({ about }) => !(isInSetup && about === "setup"));
  if (shown.length === 0) return null;
  return (
    <section
      aria-label="Health"
      className="divide-y divide-warn/20 rounded-md border border-warn/30 bg-warn/8 text-[13px]"
    >
      {shown.map(({ about, headline, advice }) => (
        <p key={headline} role="status" className="flex gap-2 px-3 py-2">
          <TriangleAlert className="mt-0.5 size-4 shrink-0 text-warn" />
          <span className="min-w-0">
            <b className="font-semibold">{headline}</b> {advice}{" "}
            {isAdmin && !isInSetup && (about === "setup" || about === "credential") && (
              <Link href="/setup" className="font-medium whitespace-nowrap underline">
                Open set-up
              </Link>
            )}
          </span>
        </p>
      ))}
    </section>
  );
}
