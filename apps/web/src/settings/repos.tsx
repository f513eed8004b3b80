"use client";
import type { Outputs } from "@checkweigh/api";
import { useQuery } from "@tanstack/react-query";
import { FolderGit2, KeyRound } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { client, trpc } from "@/live/trpc";
import { FieldsForm } from "@/setup/fields-form";
import { Badge } from "@/ui/badge";
import { ConfirmButton } from "@/ui/confirm-button";
import { Code, Empty } from "@/ui/empty";
import { Section } from "@/ui/layout";
import { Problem } from "@/ui/problem";
import { Loaded } from "@/ui/states";
import { DisconnectButton, Disconnected } from "./connection";
import { isInShadow } from "./shadow";
import { useChange } from "./use-change";

export function Repos(): ReactNode {
  const query = useQuery(trpc.settings.repos.queryOptions());
  return (
    <Section
      title="Repositories"
      note="Secrets are given to a repository’s set-up scripts. They are stored encrypted, and never shown again. Saving one tries again what a failed set-up stopped."
    >
      <Loaded query={query} rows={1}>
        {({ repos, afterConnecting }) =>
          repos.length > 0 ? (
            repos.map((repo) => (
              // The card outlasts a disconnection, and so takes the focus from the button that made it.
              <div key={repo.name} role="group" aria-label={repo.currentName} className="card divide-y">
                {repo.disconnectedBy ? (
                  <Disconnected repo={repo} afterConnecting={afterConnecting} />
                ) : (
                  <Connected {...repo} />
                )}
              </div>
            ))
          ) : (
            <Empty icon={FolderGit2} title="No repositories">
              Connect one in{" "}
              <Link href="/setup" className="underline">
                set-up
              </Link>
              , or with <Code>checkweigh connect owner/name</Code>.
            </Empty>
          )
        }
      </Loaded>
    </Section>
  );
}

function Connected(row: Outputs["settings"]["repos"]["repos"][number]): ReactNode {
  const { name: repo, currentName, readyLabel, pausedBecause, isShadow, isShadowByPolicy, secrets } = row;
  const change = useChange(client.settings.setSecret.mutate);
  const shadow = useChange(client.setup.setShadow.mutate);
  return (
    <>
      <div className="space-y-2 px-4 py-3">
        <div className="flex flex-wrap items-center gap-2">
          <h3 className="min-w-0 font-medium">{currentName}</h3>
          {pausedBecause && <Badge tone="bad">Paused</Badge>}
          {isInShadow(row) ? (
            <Badge tone="warn">Shadow mode</Badge>
          ) : (
            !pausedBecause && <Badge tone="good">Active</Badge>
          )}
          <span className="text-xs text-soft sm:ml-auto">
            Starts on the label <Code>{readyLabel}</Code>
          </span>
          <DisconnectButton repo={repo} title={currentName} />
        </div>
        {pausedBecause && <Problem>{pausedBecause}</Problem>}
        <label className="flex items-start gap-2 text-[13px]">
          <input
            type="checkbox"
            checked={shadow.isPending ? shadow.variables.isShadow : isShadow}
            onChange={({ target }) => shadow.mutate({ repo, isShadow: target.checked })}
            className="tick mt-0.5"
          />
          <span>
            <span className="font-medium">Shadow mode:</span>{" "}
            <span className="text-soft">
              record plans and write nothing.{" "}
              {isShadowByPolicy
                ? "The repository’s policy asks for it, so it is on whatever this box says."
                : "The repository’s policy can ask for it too."}
            </span>
          </span>
        </label>
      </div>
      {secrets.map((name) => (
        <div key={name} className="flex flex-wrap items-center gap-2 px-4 py-2">
          <KeyRound className="size-3.5 text-soft" />
          <code className="min-w-0 flex-1 text-[13px]">{name}</code>
          <ConfirmButton
            warning="Its value is lost."
            disabled={change.isPending}
            onConfirm={() => change.mutate({ repo, name, value: null })}
          >
            Delete
          </ConfirmButton>
        </div>
      ))}
      <div className="p-4">
        <FieldsForm
          draft={`secret:${repo}`}
          fields={{
            name: { label: "Secret name" },
            value: { label: "Secret value", placeholder: "Value", isSecret: true, rows: 1 },
          }}
          action="Save secret"
          send={(secret) => client.settings.setSecret.mutate({ repo, ...secret })}
        />
      </div>
    </>
  );
}
