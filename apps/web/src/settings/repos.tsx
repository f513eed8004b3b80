"use client";
import type { Outputs } from "@checkweigh/api";
import { useQuery } from "@tanstack/react-query";
import { FolderGit2, KeyRound } from "lucide-react";
import Link from "next/link";
import { useState, type ReactNode } from "react";
import { client, trpc } from "@/live/trpc";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { ConfirmButton } from "@/ui/confirm-button";
import { Code, Empty } from "@/ui/empty";
import { Section } from "@/ui/layout";
import { Problem } from "@/ui/problem";
import { Loaded } from "@/ui/states";
import { useChange } from "./use-change";

export function Repos(): ReactNode {
  const query = useQuery(trpc.settings.repos.queryOptions());
  return (
    <Section
      title="Repositories"
      note="Secrets are given to a repository’s set-up scripts. They are stored encrypted, and never shown again."
    >
      <Loaded query={query} rows={1}>
        {(repos) =>
          repos.length > 0 ? (
            repos.map((repo) => <Repo key={repo.name} {...repo} />)
          ) : (
            <Empty icon={FolderGit2} title="No repositories">
              Connect one in{" "}
              <Link href="/setup" className="underline">
                set-up
              </Link>
              , or with <Code>checkweigh start --repo owner/name</Code>.
            </Empty>
          )
        }
      </Loaded>
    </Section>
  );
}

const BLANK = { name: "", value: "" };

function Repo({
  name: repo,
  currentName,
  readyLabel,
  pausedBecause,
  isShadow,
  secrets,
}: Outputs["settings"]["repos"][number]): ReactNode {
  const [draft, setDraft] = useState(BLANK);
  const change = useChange(client.settings.setSecret.mutate);
  const shadow = useChange(client.setup.setShadow.mutate);
  return (
    <div role="group" aria-label={currentName} className="card divide-y">
      <div className="space-y-2 px-4 py-3">
        <div className="flex flex-wrap items-center gap-2">
          <h3 className="min-w-0 font-medium">{currentName}</h3>
          {pausedBecause ? <Badge tone="bad">Paused</Badge> : <Badge tone="good">Active</Badge>}
          <span className="text-xs text-soft sm:ml-auto">
            Starts on the label <Code>{readyLabel}</Code>
          </span>
        </div>
        {pausedBecause && <Problem>{pausedBecause}</Problem>}
        <label className="flex items-start gap-2 text-[13px]">
          <input
            type="checkbox"
            checked={shadow.isPending ? shadow.variables.isShadow : isShadow}
            onChange={({ target }) => shadow.mutate({ repo, isShadow: target.checked })}
            className="mt-0.5 size-4 shrink-0 accent-solid"
          />
          <span>
            <span className="font-medium">Shadow mode:</span>{" "}
            <span className="text-soft">
              record plans and write nothing. The repository’s policy can ask for it too.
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
      <form
        className="flex flex-wrap gap-2 p-4"
        onSubmit={(event) => {
          event.preventDefault();
          change.mutate({ repo, ...draft }, { onSuccess: () => setDraft(BLANK) });
        }}
      >
        <input
          required
          aria-label="Secret name"
          placeholder="Secret name"
          autoComplete="off"
          value={draft.name}
          onChange={({ target }) => setDraft({ ...draft, name: target.value })}
          className="field min-w-40 flex-1"
        />
        <textarea
          required
          rows={1}
          aria-label="Secret value"
          placeholder="Value"
          autoComplete="off"
          spellCheck={false}
          value={draft.value}
          onChange={({ target }) => setDraft({ ...draft, value: target.value })}
          className="field min-w-40 flex-2 resize-none leading-5.5 not-placeholder-shown:[-webkit-text-security:disc]"
        />
        <Button type="submit" disabled={change.isPending} className="w-36">
          Save secret
        </Button>
      </form>
    </div>
  );
}
