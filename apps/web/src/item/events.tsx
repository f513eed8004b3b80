"use client";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { IMMUTABLE, trpc } from "@/live/trpc";
import { TimeOfDay } from "@/text/time";
import { Told } from "@/text/told";
import { Fold } from "@/ui/fold";
import { Loaded } from "@/ui/states";
import { useUrlParam } from "@/ui/use-url-param";

/** The item's log, newest first, beside the state as it was after the event picked. */
export function Events({ item }: { item: string }): ReactNode {
  const query = useQuery(trpc.items.events.queryOptions({ id: item }));
  const [at, setAt] = useUrlParam("at");
  return (
    <Loaded query={query}>
      {(events) => {
        const picked = events.find(({ version }) => String(version) === at) ?? events.at(-1);
        return (
          <div className="grid items-start gap-4 lg:grid-cols-2">
            <ol
              aria-label="Events"
              className="card max-h-72 min-w-0 divide-y overflow-y-auto lg:max-h-[70dvh]"
            >
              {events.toReversed().map(({ version, at: time, type, person, text }) => (
                <li key={version}>
                  <button
                    type="button"
                    aria-pressed={version === picked?.version}
                    onClick={() => setAt(String(version))}
                    className={clsx(
                      "flex w-full gap-3 px-3 py-2 text-left text-[13px] -outline-offset-2",
                      version === picked?.version ? "bg-accent/8" : "hover:bg-well/60",
                    )}
                  >
                    <span className="w-7 shrink-0 text-right text-soft tabular-nums">{version}</span>
                    <span className="min-w-0 flex-1">
                      <span className="line-clamp-3">
                        <Told isOneLine>{text}</Told>
                      </span>
                      <span className="block text-xs text-soft">
                        <code>{type}</code>
                        {person && ` by ${person}`}
                      </span>
                    </span>
                    <span className="text-xs text-soft">
                      <TimeOfDay at={time} />
                    </span>
                  </button>
                </li>
              ))}
            </ol>
            {picked && <StateAt item={item} version={picked.version} />}
          </div>
        );
      }}
    </Loaded>
  );
}

function StateAt({ item, version }: { item: string; version: number }): ReactNode {
  const query = useQuery(
    trpc.items.stateAt.queryOptions(
      { id: item, version },
      { ...IMMUTABLE, placeholderData: keepPreviousData },
    ),
  );
  return (
    <section aria-label="State as it was" className="card min-w-0 space-y-3 p-4">
      <h2 className="font-semibold">State after event {version}</h2>
      <Loaded query={query} rows={2}>
        {({ facts, json }) => (
          <div aria-busy={query.isPlaceholderData} className="space-y-3 aria-busy:opacity-50">
            <dl className="space-y-1.5 text-[13px]">
              {facts.map(({ name, value }) => (
                <div key={name} className="flex gap-3">
                  <dt className="w-28 shrink-0 text-soft">{name}</dt>
                  <dd className="min-w-0">
                    <Told>{value}</Told>
                  </dd>
                </div>
              ))}
            </dl>
            <Fold summary="The whole state, as JSON">
              <pre tabIndex={0} className="max-h-96 overflow-auto rounded-md border bg-well p-3 text-xs">
                {json}
              </pre>
            </Fold>
          </div>
        )}
      </Loaded>
    </section>
  );
}
