"use client";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { client, messageOf, trpc } from "@/live/trpc";
import { FieldsForm } from "@/setup/fields-form";
import { useStep } from "@/setup/use-step";
import { Button } from "@/ui/button";
import { Rows, Section } from "@/ui/layout";
import { Problem } from "@/ui/problem";
import { Loaded } from "@/ui/states";

export function Writers(): ReactNode {
  const query = useQuery(trpc.setup.state.queryOptions());
  return (
    <Section
      title="Writers"
      note="In an organization’s repositories Gitea does not tell who may write, so only those listed here can start work, give commands and review. A user’s repositories need no list."
    >
      <Loaded query={query} rows={1}>
        {({ writers, isGiven }) => <WriterList writers={writers} isGiven={isGiven.writers} />}
      </Loaded>
    </Section>
  );
}

function WriterList({ writers, isGiven }: { writers: string[]; isGiven: boolean }): ReactNode {
  const change = useStep(client.setup.setWriter.mutate);
  return (
    <div className="space-y-3">
      {isGiven ? (
        <p className="text-[13px] text-soft">Set by CHECKWEIGH_WRITERS, in the server’s environment.</p>
      ) : (
        <FieldsForm
          draft="writer"
          fields={{ login: { label: "Writer’s login" } }}
          action="Add writer"
          send={({ login }) => client.setup.setWriter.mutate({ login, isWriter: true })}
        />
      )}
      {change.error && <Problem>{messageOf(change.error)}</Problem>}
      {writers.length === 0 ? (
        <p className="text-[13px] text-soft">
          Nobody is listed, so in an organization’s repositories everyone is a stranger.
        </p>
      ) : (
        <Rows>
          {writers.map((writer) => (
            <li key={writer} className="flex min-h-13 items-center gap-2 px-4 py-2">
              <p className="min-w-0 flex-1 font-medium wrap-anywhere">{writer}</p>
              {!isGiven && (
                <Button
                  aria-label={`Remove ${writer}`}
                  disabled={change.isPending}
                  onClick={() => change.mutate({ login: writer, isWriter: false })}
                >
                  Remove
                </Button>
              )}
            </li>
          ))}
        </Rows>
      )}
    </div>
  );
}
