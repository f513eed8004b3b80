"use client";
import type { Outputs } from "@checkweigh/api";
import type { Role } from "@checkweigh/domain";
import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { client, trpc } from "@/live/trpc";
import { words } from "@/text/format";
import { Badge } from "@/ui/badge";
import { Choices } from "@/ui/choices";
import { ConfirmButton } from "@/ui/confirm-button";
import { Rows, Section } from "@/ui/layout";
import { Loaded } from "@/ui/states";
import { GrantForm, RoleSelect } from "./grant-form";
import { useChange } from "./use-change";

const WAYS = [
  { value: "link", text: "By login link" },
  { value: "github", text: "By GitHub login" },
];

export function People({ hasGitHubSignIn }: { hasGitHubSignIn: boolean }): ReactNode {
  const query = useQuery(trpc.settings.people.queryOptions());
  const [way, setWay] = useState("link");
  return (
    <Section
      title="People"
      note={
        hasGitHubSignIn
          ? "Only those listed here get in, and a GitHub login may /approve as its role allows. Adding a known person again gives them the role that you pick."
          : "A login link lets a person in. A GitHub login may /approve as its role allows. For GitHub sign-in, connect as an App or set GITHUB_CLIENT_ID and GITHUB_CLIENT_SECRET."
      }
    >
      <Choices label="Way to add a person" options={WAYS} chosen={way} onChoose={setWay} />
      {way === "github" ? (
        <GrantForm
          key={way}
          nameLabel="GitHub login"
          action={hasGitHubSignIn ? "Allow sign-in" : "Give role"}
          make={client.settings.allowGitHubLogin.mutate}
        />
      ) : (
        <GrantForm
          key={way}
          nameLabel="Person’s name"
          action="Create login link"
          caution="this link works once, within a day."
          make={client.settings.createLoginLink.mutate}
        />
      )}
      <Loaded query={query} rows={1}>
        {(people) => (
          <Rows>
            {people.map((person) => (
              <Member key={person.id} {...person} />
            ))}
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}

function Member({
  id,
  name,
  role,
  hasGitHub,
  isRemovable,
}: Outputs["settings"]["people"][number]): ReactNode {
  const remove = useChange(client.settings.removePerson.mutate);
  const change = useChange(client.settings.setRole.mutate);
  return (
    <li className="flex min-h-13 flex-wrap items-center gap-2 px-4 py-2">
      <p className="mr-auto flex min-w-0 items-center gap-2 font-medium">
        {name}
        {hasGitHub && <Badge tone="accent">GitHub</Badge>}
      </p>
      {isRemovable ? (
        <div className="flex flex-wrap gap-2">
          <RoleSelect
            label={`Role of ${name}`}
            role={change.isPending ? change.variables.role : role}
            onChange={(next: Role) => change.mutate({ id, role: next })}
          />
          <ConfirmButton
            warning="Their logins and tokens end."
            disabled={remove.isPending}
            onConfirm={() => remove.mutate({ id })}
          >
            Remove
          </ConfirmButton>
        </div>
      ) : (
        <Badge>{words(role)}</Badge>
      )}
    </li>
  );
}
