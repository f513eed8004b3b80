import type { ItemSummary } from "@checkweigh/api";
import { CornerDownRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { itemHref, itemName } from "@/item/address";
import { Standing, StandingBadge } from "@/item/standing";
import { dollars } from "@/text/format";
import { When } from "@/text/time";

export function ItemRow({ item, isNested }: { item: ItemSummary; isNested?: boolean }): ReactNode {
  return (
    <li>
      <Link
        href={itemHref(item.id)}
        prefetch={false}
        data-row
        className="flex gap-2 px-4 py-3 -outline-offset-2 hover:bg-well/60"
      >
        {isNested && <CornerDownRight className="mt-0.5 ml-1 size-4 shrink-0 text-soft" />}
        <span className="flex min-w-0 flex-1 flex-col gap-x-4 gap-y-1.5 sm:flex-row sm:items-start">
          <span className="min-w-0 flex-1 space-y-0.5">
            <span className="flex flex-wrap items-baseline gap-x-2">
              <span className="min-w-0 font-medium">{item.title}</span>
              <span className="text-xs text-soft">
                {itemName(item)}
                {item.kind === "discussion" && " · discussion"}
                {item.hasProposal && " · has a proposal"}
                {item.parent && !isNested && ` · phase of #${item.parent}`}
              </span>
            </span>
            <span className="block text-soft">
              <Standing item={item} isBrief />
            </span>
          </span>
          <span className="flex items-center gap-3 text-xs text-soft">
            {item.agent && <span>{item.agent}</span>}
            <span className="flex sm:w-24">
              <StandingBadge item={item} />
            </span>
            <span className="tabular-nums sm:w-12 sm:text-right">{dollars(item.usd)}</span>
            <span className="sm:w-14 sm:text-right">
              <When at={item.updatedAt} />
            </span>
          </span>
        </span>
      </Link>
    </li>
  );
}
