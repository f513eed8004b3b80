import type { Outputs } from "@checkweigh/api";
import { GitMerge, Zap } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { itemHref, itemName } from "@/item/address";
import { StatusBadge } from "@/steps/status";
import { dollars } from "@/text/format";
import { When } from "@/text/time";
import { Empty } from "@/ui/empty";
import { Rows, Section } from "@/ui/layout";

export function Recent({ merged, unasked }: Outputs["inbox"]["recent"]): ReactNode {
  return (
    <div className="grid items-start gap-6 2xl:grid-cols-2">
      <Section title="Recently merged" note="With what each one cost.">
        {merged.length === 0 ? (
          <Empty icon={GitMerge} title="Nothing merged yet">
            Merged issues appear here.
          </Empty>
        ) : (
          <Rows>
            {merged.map((item) => (
              <Line
                key={item.id}
                href={itemHref(item.id)}
                title={item.title}
                detail={`${itemName(item)} · ${dollars(item.usd)}`}
                at={item.updatedAt}
              >
                <GitMerge className="size-4 shrink-0 text-good" />
              </Line>
            ))}
          </Rows>
        )}
      </Section>
      <Section title="Ran without asking" note="The latest Low-risk steps of the last 24 hours.">
        {unasked.length === 0 ? (
          <Empty icon={Zap} title="No Low steps">
            Pushes and new pull requests appear here.
          </Empty>
        ) : (
          <Rows>
            {unasked.map((step) => (
              <Line
                key={step.id}
                href={itemHref(step.item, step.id)}
                title={step.summary}
                detail={`${itemName(step)} · ${step.title}`}
                at={step.plannedAt}
              >
                <StatusBadge status={step.status} />
              </Line>
            ))}
          </Rows>
        )}
      </Section>
    </div>
  );
}

function Line({
  href,
  title,
  detail,
  at,
  children,
}: Record<"href" | "title" | "detail" | "at", string> & { children: ReactNode }): ReactNode {
  return (
    <li>
      <Link
        href={href}
        prefetch={false}
        className="flex items-center gap-3 px-4 py-2.5 -outline-offset-2 hover:bg-well/60"
      >
        <span className="min-w-0 flex-1">
          <span className="line-clamp-2 font-medium">{title}</span>
          <span className="block truncate text-xs text-soft">{detail}</span>
        </span>
        {children}
        <span className="w-14 text-right text-xs text-soft">
          <When at={at} />
        </span>
      </Link>
    </li>
  );
}
