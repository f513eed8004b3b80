"use client";
import type { Outputs } from "@checkweigh/api";
import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import { FOLLOWS_NOTHING } from "@/live/refresh";
import { trpc } from "@/live/trpc";
import { counted } from "@/text/format";
import { CopyButton } from "@/ui/copy-button";
import { Fold } from "@/ui/fold";
import { Loaded } from "@/ui/states";

type Suggestion = Outputs["insights"]["suggestedRules"][number];

const FATES: Record<Suggestion["changed"][number]["fate"], string> = {
  approved: "approved untouched",
  sentBack: "sent back",
  reverted: "reverted",
  unseen: "merged unseen",
  unseenReverted: "merged unseen, and reverted",
};

/** Not polled, since each answer may replay hundreds of steps. */
export function SuggestedRules({ repo }: { repo: string }): ReactNode {
  const query = useQuery(trpc.insights.suggestedRules.queryOptions({ repo }, FOLLOWS_NOTHING));
  return (
    <Loaded query={query} rows={1}>
      {(rules) =>
        rules.length === 0 ? (
          <p className="text-[13px] text-soft">This record supports no rule that the policy lacks.</p>
        ) : (
          rules.map((rule) => <SuggestedRule key={rule.name} repo={repo} {...rule} />)
        )
      }
    </Loaded>
  );
}

function SuggestedRule({ repo, name, yaml, replayed, changed }: Suggestion & { repo: string }): ReactNode {
  const count = (...fates: string[]): number => changed.filter(({ fate }) => fates.includes(fate)).length;
  return (
    <article
      aria-label={name}
      className="space-y-2 rounded-md border border-good/25 bg-good/6 p-3 text-[13px]"
    >
      <div className="flex items-center justify-between gap-3">
        <h4 className="font-medium">Suggested rule: {name.toLowerCase()}</h4>
        <CopyButton text={yaml} />
      </div>
      <p>
        To apply it, add it at the end of <code>risk.rules</code> in <code>.checkweigh.yml</code>, and commit
        that.
      </p>
      <pre className="text-xs whitespace-pre-wrap">{yaml}</pre>
      <p>
        It would have merged {changed.length} of the last {counted(replayed, "such change")} without asking,
        where the policy now asks. Of those, {count("sentBack")} had been sent back by a person, and{" "}
        {count("reverted", "unseenReverted")} reverted.
      </p>
      <Fold summary="The decisions that it would have changed">
        <ul className="grid gap-x-4 text-xs sm:grid-cols-3">
          {changed.map(({ issue, pull, fate }) => (
            <li key={pull} className="py-1">
              <Link href={`/issues/${repo}/${issue}`} className="hover:underline">
                Pull request #{pull}: {FATES[fate]}
              </Link>
            </li>
          ))}
        </ul>
      </Fold>
    </article>
  );
}
