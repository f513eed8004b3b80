"use client";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { FOLLOWS_NOTHING } from "@/live/refresh";
import { trpc } from "@/live/trpc";
import { useForge } from "@/shell/forge";
import { When } from "@/text/time";
import { Problem } from "@/ui/problem";
import { Loaded } from "@/ui/states";
import { Meter, Panel } from "./panel";

const RESOURCES: Record<string, string> = { core: "REST", graphql: "GraphQL" };
const POLL_MS = 60_000;
const NEARLY_SPENT = 0.8;

/** Gitea has no rate limits. */
export function Quotas(): ReactNode {
  return useForge() === "github" && <GitHubQuotas />;
}

function GitHubQuotas(): ReactNode {
  const query = useQuery(
    trpc.insights.quotas.queryOptions(undefined, { ...FOLLOWS_NOTHING, refetchInterval: POLL_MS }),
  );
  return (
    <Panel title="GitHub quota" note="Used in the current hour, as GitHub counts it.">
      <Loaded query={query} rows={1}>
        {(owners) =>
          owners.length === 0 ? (
            <p className="text-[13px] text-soft">No repository is connected.</p>
          ) : (
            owners.map(({ owner, quotas, failure }) => (
              <div key={owner} className="space-y-3">
                {failure && <Problem>{`${owner}: ${failure}`}</Problem>}
                {!failure && quotas.length === 0 && (
                  <p className="text-[13px] text-soft">{owner} has no rate limits.</p>
                )}
                {quotas.map(({ resource, used, limit, resetsAt }) => (
                  <Meter
                    key={resource}
                    name={`${RESOURCES[resource] ?? resource}, for ${owner}`}
                    text={
                      <>
                        {used.toLocaleString("en-US")} of {limit.toLocaleString("en-US")} · resets{" "}
                        <When at={resetsAt} />
                      </>
                    }
                    share={used / limit}
                    fill={used / limit > NEARLY_SPENT ? "bg-rose" : "bg-solid"}
                  />
                ))}
              </div>
            ))
          )
        }
      </Loaded>
    </Panel>
  );
}
