"use client";
import type { AuditKind, AuditRow } from "@checkweigh/engine";
import { useInfiniteQuery } from "@tanstack/react-query";
import { ScrollText } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { itemHref, itemName } from "@/item/address";
import { PAGED, trpc } from "@/live/trpc";
import { When } from "@/text/time";
import { Badge } from "@/ui/badge";
import { Choices } from "@/ui/choices";
import { Empty } from "@/ui/empty";
import { Facts, Rows } from "@/ui/layout";
import { Loaded, More } from "@/ui/states";
import { useUrlParam } from "@/ui/use-url-param";

const KINDS: Record<AuditKind, string> = {
  work: "Work",
  signIn: "Sign-ins",
  people: "People",
  tokens: "Tokens",
  secrets: "Secrets",
  setup: "Set-up",
  data: "Data",
};
const OPTIONS = [
  { value: "", text: "All" },
  ...Object.entries(KINDS).map(([value, text]) => ({ value, text })),
];

export function AuditTrail(): ReactNode {
  const [asked, setKind] = useUrlParam("kind");
  const kind = (Object.keys(KINDS) as AuditKind[]).find((known) => known === asked);
  // Most kinds are not in the event log, so no live update tells of them.
  const query = useInfiniteQuery(
    trpc.audit.infiniteQueryOptions({ kind }, { ...PAGED, staleTime: 0, refetchInterval: 15_000 }),
  );
  return (
    <div className="space-y-3">
      <Choices label="Kind" options={OPTIONS} chosen={kind ?? ""} onChoose={setKind} />
      <Loaded query={query}>
        {({ pages }) => {
          const rows = pages.flatMap((page) => page.rows);
          return rows.length > 0 ? (
            <Rows>
              {rows.map((row) => (
                <Entry key={row.id} {...row} />
              ))}
            </Rows>
          ) : (
            <Empty icon={ScrollText} title="Nothing of this kind yet">
              An entry appears here as soon as someone acts.
            </Empty>
          );
        }}
      </Loaded>
      <More query={query} />
    </div>
  );
}

function Entry({ at, actor, kind, text, stream }: AuditRow): ReactNode {
  return (
    <li className="flex items-start justify-between gap-3 px-4 py-2.5">
      <div className="min-w-0 space-y-0.5">
        <p className="line-clamp-3">{text}</p>
        <Facts>
          <span className="font-medium text-ink">{actor}</span>
          {stream && <Subject stream={stream} />}
          <When at={at} />
        </Facts>
      </div>
      <Badge>{KINDS[kind]}</Badge>
    </li>
  );
}

function Subject({ stream }: { stream: string }): ReactNode {
  // Only an item's stream ends in a number: a budget's ends in a date, and an objective's in a longer hash.
  const [, kind, repo, number] = /^(\w+):([^:]+)(?::(\d{1,10})$)?/.exec(stream) ?? [];
  if (!repo || !number) return repo && <span>{repo}</span>;
  return (
    <Link href={itemHref(stream)} className="underline hover:text-ink">
      {itemName({ repo, kind, number: Number(number) })}
    </Link>
  );
}
