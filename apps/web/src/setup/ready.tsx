"use client";
import Link from "next/link";
import type { ReactNode } from "react";
import { isInShadow } from "@/settings/shadow";
import { Badge } from "@/ui/badge";
import { buttonClass, OutLink } from "@/ui/button";
import { Code } from "@/ui/empty";
import { Bullets } from "@/ui/layout";
import { Skeleton } from "@/ui/states";
import { obstaclesOf } from "./obstacles";
import { useReach, type SetupState } from "./use-step";

/** Says "ready" only on the forge's present word. */
export function Readiness({ state }: { state: SetupState }): ReactNode {
  const reach = useReach(true);
  if (reach.isPending) return <Skeleton rows={1} />;
  const obstacles = obstaclesOf(state, reach.isError ? null : reach.data);
  if (obstacles.length === 0) return <Ready state={state} />;
  return (
    <section
      aria-label="Still to mend"
      className="space-y-3 rounded-lg border border-warn/25 bg-warn/8 p-4 text-[13px] sm:ml-9"
    >
      <h2 className="text-sm font-semibold">Something keeps Checkweigh from working</h2>
      <Bullets lines={obstacles} />
    </section>
  );
}

function Ready({ state: { repos, forge, forgeUrl, writers } }: { state: SetupState }): ReactNode {
  return (
    <section aria-label="Ready" className="space-y-3 rounded-lg border border-good/25 bg-good/6 p-4 sm:ml-9">
      <h2 className="font-semibold">Checkweigh is ready</h2>
      <ul className="space-y-1.5 text-[13px]">
        {repos.map((repo) => (
          <li key={repo.name}>
            Add <Code>{repo.readyLabel}</Code> to an issue in{" "}
            <OutLink href={`${forgeUrl}/${repo.currentName}/issues`}>{repo.currentName}</OutLink>{" "}
            {isInShadow(repo) && <Badge>Shadow mode</Badge>}
          </li>
        ))}
      </ul>
      {forge === "gitea" && writers.length === 0 && (
        <p className="text-[13px]">For an organization’s repository, first list its writers in Settings.</p>
      )}
      <div className="flex flex-wrap gap-2">
        <Link href="/issues" className={buttonClass("primary")}>
          Watch the issues
        </Link>
        <Link href="/settings" className={buttonClass("plain")}>
          Add your team
        </Link>
      </div>
    </section>
  );
}
