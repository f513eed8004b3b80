"use client";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { client, trpc } from "@/live/trpc";
import { words } from "@/text/format";
import { Badge } from "@/ui/badge";
import { ConfirmButton } from "@/ui/confirm-button";
import { Rows, Section } from "@/ui/layout";
import { Loaded } from "@/ui/states";
import { GrantForm } from "./grant-form";
import { useChange } from "./use-change";

export function People(): ReactNode {
  const query = useQuery(trpc.settings.people.queryOptions());
  const remove = useChange(client.settings.removePerson.mutate);
  return (
    <Section title="People" note="A login link adds the person, or gives a known one the role that you pick.">
      <GrantForm
        nameLabel="Person’s name"
        action="Create login link"
        caution="this link works once, within a day."
        make={client.settings.createLoginLink.mutate}
      />
      <Loaded query={query} rows={1}>
        {(people) => (
          <Rows>
            {people.map(({ id, name, role, isRemovable }) => (
              <li key={id} className="flex min-h-13 flex-wrap items-center justify-between gap-2 px-4 py-2">
                <p className="flex items-center gap-2 font-medium">
                  {name}
                  <Badge>{words(role)}</Badge>
                </p>
                {isRemovable && (
                  <ConfirmButton
                    warning="Their logins and tokens end."
                    disabled={remove.isPending}
                    onConfirm={() => remove.mutate({ id })}
                  >
                    Remove
                  </ConfirmButton>
                )}
              </li>
            ))}
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}
