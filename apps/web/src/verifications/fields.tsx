"use client";
import type { Outputs } from "@checkweigh/api";
import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import { CircleCheck } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { itemHref, nameOfId } from "@/item/address";
import { PAGED, trpc } from "@/live/trpc";
import { FieldTable } from "@/steps/field-table";
import { counted } from "@/text/format";
import { When } from "@/text/time";
import { Badge } from "@/ui/badge";
import { Empty } from "@/ui/empty";
import { Fold } from "@/ui/fold";
import { Facts, Rows } from "@/ui/layout";
import { Loaded, More } from "@/ui/states";

type FieldRecord = Outputs["steps"]["fields"][number];

export function Fields(): ReactNode {
  const query = useQuery(trpc.steps.fields.queryOptions());
  return (
    <>
      <p className="text-[13px] text-soft">
        The last 30 days. A field is flaky if it held an item only because Checkweigh’s write was slow to
        show. One that someone mended is not.
      </p>
      <Loaded query={query}>
        {(records) =>
          records.length === 0 ? (
            <Empty icon={CircleCheck} title="No field has differed">
              Every verified step ended as predicted.
            </Empty>
          ) : (
            <Rows>
              {records.map((record) => (
                <li key={record.field}>
                  <Fold summaryClassName="px-3 py-2.5 hover:bg-well/60" summary={<Summary {...record} />}>
                    <Diffs field={record.field} />
                  </Fold>
                </li>
              ))}
            </Rows>
          )
        }
      </Loaded>
    </>
  );
}

function Summary({ field, isFlaky, diffs, held, clearedOnReverify, lastAt, byDay }: FieldRecord): ReactNode {
  const most = Math.max(1, ...byDay.map((day) => day.diffs));
  return (
    <span className="flex min-w-0 flex-1 flex-wrap items-center justify-between gap-x-4 gap-y-2">
      <span className="min-w-0">
        <span className="flex items-center gap-2">
          <code className="min-w-0 text-[13px] font-medium">{field}</code>
          {isFlaky && <Badge tone="warn">Flaky</Badge>}
        </span>
        <span className="text-xs text-soft">
          {counted(diffs, "diff")} · {held} held · {counted(clearedOnReverify, "flake")} · last{" "}
          <When at={lastAt} />
        </span>
      </span>
      <span
        role="img"
        aria-label={`Diffs on ${counted(byDay.filter((day) => day.diffs > 0).length, "day")}`}
        className="flex h-7 items-end gap-0.5"
      >
        {byDay.map(({ day, diffs: count }) => (
          <span
            key={day}
            title={`${day}: ${counted(count, "diff")}`}
            style={{ height: `${(count / most) * 100}%` }}
            className={clsx("min-h-0.5 w-1.5 rounded-xs", count > 0 ? "bg-bad/70" : "bg-line")}
          />
        ))}
      </span>
    </span>
  );
}

function Diffs({ field }: { field: string }): ReactNode {
  const query = useInfiniteQuery(trpc.steps.diffs.infiniteQueryOptions({ field }, PAGED));
  return (
    <div className="space-y-4 border-t bg-page/60 p-4">
      <Loaded query={query} rows={1}>
        {({ pages }) =>
          pages
            .flatMap(({ rows }) => rows)
            .map((diff) => (
              <div key={diff.id} className="space-y-1.5">
                <Facts>
                  <Link
                    href={itemHref(diff.item, diff.step)}
                    prefetch={false}
                    className="font-medium text-ink underline"
                  >
                    {nameOfId(diff.item)}
                  </Link>
                  <code>{diff.transition}</code>
                  <When at={diff.at} />
                </Facts>
                <FieldTable fields={[diff]} />
              </div>
            ))
        }
      </Loaded>
      <More query={query} />
    </div>
  );
}
