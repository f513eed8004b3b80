import type { Outputs } from "@checkweigh/api";
import Link from "next/link";
import type { ReactNode } from "react";
import { itemHref, itemName } from "@/item/address";
import { When } from "@/text/time";
import { Badge } from "@/ui/badge";
import { Code } from "@/ui/empty";
import { Facts, Rows, Section } from "@/ui/layout";
import { OrderButton } from "./order-button";

const ROW = "flex min-h-12 flex-wrap items-center gap-x-3 gap-y-1 px-4 py-2";

export function Fleet({ suspendedBy, repos, workers, lanes }: Outputs["agents"]["fleet"]): ReactNode {
  return (
    <div className="grid items-start gap-6 lg:grid-cols-2">
      <Section title="Repositories" note="In a paused one, runs go on and nothing else is read or written.">
        <Rows>
          {repos.length === 0 && <li className={`${ROW} text-soft`}>None is connected.</li>}
          {repos.map(({ name, pausedBecause, isShadow, isShadowByPolicy, suspendedBy: by }) => (
            <li key={name} className={ROW}>
              <span className="min-w-0 font-medium">{name}</span>
              {by || suspendedBy || pausedBecause ? (
                <Badge tone="warn">Paused{by && ` by ${by}`}</Badge>
              ) : isShadow || isShadowByPolicy ? (
                <Badge>Shadow mode</Badge>
              ) : (
                <Badge tone="good">Running</Badge>
              )}
              <OrderButton className="ml-auto" order={{ do: by ? "resume" : "pause", repo: name }}>
                {by ? "Resume" : "Pause"}
              </OrderButton>
              {pausedBecause && <p className="w-full text-[13px] text-soft">{pausedBecause}</p>}
            </li>
          ))}
        </Rows>
      </Section>
      <Section title="Workers" note="The processes that do steps and host runs.">
        <Rows>
          {workers.length === 0 && (
            <li className={`${ROW} text-bad`}>None has reported in the last minute.</li>
          )}
          {workers.map(({ id, runners, seenAt }) => (
            <li key={id} className={ROW}>
              <code className="min-w-0 flex-1 text-[13px]">{id}</code>
              <Facts>
                {Object.entries(runners).map(([runner, most]) => (
                  <span key={runner}>
                    {runner}: {most} at once
                  </span>
                ))}
                <span>
                  seen <When at={seenAt} />
                </span>
              </Facts>
            </li>
          ))}
        </Rows>
      </Section>
      <Section title="People’s lanes" note="Issues that a person works on by hand.">
        <Rows>
          {lanes.length === 0 && (
            <li className="px-4 py-3.5 text-[13px] text-soft">
              None yet. <Code>checkweigh pop</Code> takes an issue from the queue.
            </li>
          )}
          {lanes.map(({ agent, by, issues }) => (
            <li key={agent} className={ROW}>
              <span className="font-medium">{by}</span>
              <span className="text-xs text-soft">{agent}</span>
              {issues.length === 0 && <Badge>Free</Badge>}
              {issues.map((issue) => (
                <Link
                  key={itemName(issue)}
                  href={itemHref(`issue:${issue.repo}:${issue.number}`)}
                  className="w-full text-[13px] hover:underline"
                >
                  {issue.title} <span className="text-soft">{itemName(issue)}</span>
                </Link>
              ))}
            </li>
          ))}
        </Rows>
      </Section>
    </div>
  );
}
