import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/ui/badge";
import { buttonClass, OutLink } from "@/ui/button";
import { Code } from "@/ui/empty";
import type { SetupState } from "./use-step";

export function Ready({ state: { repos, githubUrl } }: { state: SetupState }): ReactNode {
  return (
    <section aria-label="Ready" className="space-y-3 rounded-lg border border-good/25 bg-good/6 p-4 sm:ml-9">
      <h2 className="font-semibold">Checkweigh is ready</h2>
      <ul className="space-y-1.5 text-[13px]">
        {repos.map(({ currentName, readyLabel, isShadow }) => (
          <li key={currentName}>
            Add <Code>{readyLabel}</Code> to an issue in{" "}
            <OutLink href={`${githubUrl}/${currentName}/issues`}>{currentName}</OutLink>{" "}
            {isShadow && <Badge>Shadow mode</Badge>}
          </li>
        ))}
      </ul>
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
