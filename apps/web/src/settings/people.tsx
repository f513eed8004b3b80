"use client";
import type { Outputs } from "@checkweigh/api";
import type { Role } from "@checkweigh/domain";
import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { client, trpc } from "@/live/trpc";
import { ForgeName, useForge } from "@/shell/forge";
import { forgeName } from "@/text/forge-name";
import { words } from "@/text/format";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { Choices } from "@/ui/choices";
import { ConfirmButton } from "@/ui/confirm-button";
import { Rows, Section } from "@/ui/layout";
import { Loaded } from "@/ui/states";
import { toast } from "@/ui/toasts";
import { GrantForm, RoleSelect, ShownOnce } from "./grant-form";
import { useChange } from "./use-change";

const SWITCHING_ON = {
  github: "For GitHub sign-in, connect as an App or set GITHUB_CLIENT_ID and GITHUB_CLIENT_SECRET.",
  gitea: "For Gitea sign-in, add an OAuth2 application in set-up.",
};

const LINK_CAUTION = "this link works once, within a day.";

async function allowForgeLogin(asked: { name: string; role: Role }): Promise<void> {
  const { name, role } = await client.settings.allowForgeLogin.mutate(asked);
  if (role !== asked.role)
    toast("news", `${name} was listed already, and stays ${role}. Their row changes that.`);
}

export function People({ hasSignIn }: { hasSignIn: boolean }): ReactNode {
  const query = useQuery(trpc.settings.people.queryOptions());
  const [way, setWay] = useState("link");
  const forge = useForge();
  const login = `${forge ? forgeName(forge) : "forge"} login`;
  const ways = [
    { value: "link", text: "By login link" },
    { value: "forge", text: `By ${login}` },
  ];
  return (
    <Section
      title="People"
      note={
        hasSignIn
          ? `Only those listed here get in, and a ${login} may /approve as its role allows.`
          : `A login link lets a person in. A ${login} may /approve as its role allows. ${forge ? SWITCHING_ON[forge] : ""}`
      }
    >
      {forge && <Choices label="Way to add a person" options={ways} chosen={way} onChoose={setWay} />}
      {way === "forge" ? (
        <GrantForm
          key={way}
          nameLabel={login}
          action={hasSignIn ? "Allow sign-in" : "Give role"}
          make={allowForgeLogin}
        />
      ) : (
        <GrantForm
          key={way}
          nameLabel="Person’s name"
          action="Create login link"
          caution={LINK_CAUTION}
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
  hasForgeLogin,
  isRemovable,
}: Outputs["settings"]["people"][number]): ReactNode {
  const remove = useChange(client.settings.removePerson.mutate);
  const change = useChange(client.settings.setRole.mutate);
  const link = useChange(client.settings.newLoginLink.mutate);
  return (
    <li className="flex min-h-13 flex-wrap items-center gap-2 px-4 py-2">
      <p className="mr-auto flex min-w-0 items-center gap-2 font-medium">
        {name}
        {hasForgeLogin && (
          <Badge tone="accent">
            <ForgeName />
          </Badge>
        )}
      </p>
      <Button look="quiet" disabled={link.isPending} onClick={() => link.mutate({ id })}>
        New login link
      </Button>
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
      {link.data && (
        <div className="basis-full pb-1">
          <ShownOnce key={link.data} secret={link.data} caution={`${name}: ${LINK_CAUTION}`} />
        </div>
      )}
    </li>
  );
}
