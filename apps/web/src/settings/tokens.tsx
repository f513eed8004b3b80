"use client";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { client, trpc } from "@/live/trpc";
import { words } from "@/text/format";
import { When } from "@/text/time";
import { Badge } from "@/ui/badge";
import { ConfirmButton } from "@/ui/confirm-button";
import { Facts, Rows, Section } from "@/ui/layout";
import { Loaded } from "@/ui/states";
import { GrantForm } from "./grant-form";
import { useChange } from "./use-change";

export function Tokens(): ReactNode {
  const query = useQuery(trpc.tokens.list.queryOptions());
  const revoke = useChange(client.tokens.revoke.mutate);
  return (
    <Section
      title="API tokens"
      note="For the CLI, as CHECKWEIGH_TOKEN, and for /api/v1. A token acts as the person who made it, with at most their role."
    >
      <GrantForm
        nameLabel="Token name"
        action="Create token"
        caution="copy this token now. It is not shown again."
        make={client.tokens.create.mutate}
      />
      <Loaded query={query} rows={1}>
        {(tokens) =>
          tokens.length > 0 && (
            <Rows>
              {tokens.map(({ id, name, role, owner, createdAt, lastUsedAt }) => (
                <li key={id} className="flex flex-wrap items-center justify-between gap-2 px-4 py-2.5">
                  <div className="min-w-0">
                    <p className="flex items-center gap-2 font-medium">
                      {name}
                      <Badge>{words(role)}</Badge>
                    </p>
                    <Facts>
                      <span>
                        Made by {owner} <When at={createdAt} />
                      </span>
                      <span>
                        {lastUsedAt ? (
                          <>
                            Used <When at={lastUsedAt} />
                          </>
                        ) : (
                          "Never used"
                        )}
                      </span>
                    </Facts>
                  </div>
                  <ConfirmButton
                    warning="It stops working at once."
                    disabled={revoke.isPending}
                    onConfirm={() => revoke.mutate({ id })}
                  >
                    Revoke
                  </ConfirmButton>
                </li>
              ))}
            </Rows>
          )
        }
      </Loaded>
    </Section>
  );
}
