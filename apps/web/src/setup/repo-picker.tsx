"use client";
import { useState, type ReactNode } from "react";
import { client, messageOf } from "@/live/trpc";
import { Badge } from "@/ui/badge";
import { Button, OutLink } from "@/ui/button";
import { Problem } from "@/ui/problem";
import { useStep, type Reach, type SetupState } from "./use-step";

const FILTER_FROM = 8;

/** One at a time, so that one that fails does not stop the rest. Returns why each did. */
async function connectAll({ names, isShadow }: { names: string[]; isShadow: boolean }): Promise<string[]> {
  const failures: string[] = [];
  for (const repo of names) {
    // Unticked, one that was disconnected keeps the mode that it had.
    await client.setup.connect.mutate({ repo, isShadow: isShadow || undefined }).catch((error: unknown) => {
      const message = messageOf(error);
      failures.push(message.includes(repo) ? message : `${repo}: ${message}`);
    });
  }
  return failures;
}

export function RepoPicker({ reach, state }: { reach: Reach; state: SetupState }): ReactNode {
  const [ticked, setTicked] = useState<string[]>([]);
  const [filter, setFilter] = useState("");
  const [isShadow, setShadow] = useState(false);
  const connect = useStep(connectAll);
  const connected = new Set(state.repos.map(({ currentName }) => currentName.toLowerCase()));
  const isConnected = (name: string): boolean => connected.has(name.toLowerCase());
  const names = ticked.filter((name) => !isConnected(name));
  const shown = reach.repos.filter(({ name }) => name.toLowerCase().includes(filter.trim().toLowerCase()));
  return (
    <>
      {reach.repos.length >= FILTER_FROM && (
        <input
          type="search"
          aria-label="Filter repositories"
          placeholder="Filter repositories"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
          className="field w-full"
        />
      )}
      <fieldset aria-label="Repositories" className="card max-h-72 min-w-0 divide-y overflow-y-auto">
        {shown.map(({ name, obstacle }) => (
          <label key={name} className="flex items-center gap-3 px-4 py-2.5 has-enabled:hover:bg-well/60">
            <input
              type="checkbox"
              disabled={isConnected(name) || obstacle !== null}
              checked={isConnected(name) || ticked.includes(name)}
              onChange={({ target }) =>
                setTicked(target.checked ? [...ticked, name] : ticked.filter((one) => one !== name))
              }
              className="tick"
            />
            <span className="min-w-0 flex-1 font-medium">{name}</span>
            {obstacle ? (
              <Badge tone={isConnected(name) ? "bad" : "plain"}>{obstacle}</Badge>
            ) : (
              isConnected(name) && <Badge tone="good">Connected</Badge>
            )}
          </label>
        ))}
        {shown.length === 0 && <p className="px-4 py-2.5 text-soft">No repository has that in its name.</p>}
      </fieldset>
      <label className="flex gap-3 px-4.25">
        <input
          type="checkbox"
          checked={isShadow}
          onChange={({ target }) => setShadow(target.checked)}
          className="tick mt-0.5"
        />
        <span>
          <span className="font-medium">Start in shadow mode</span>
          <span className="block text-[13px] text-soft">
            Checkweigh shows the step that it would take, runs no agent and changes no issue. Turn it off in
            Settings.
          </span>
        </span>
      </label>
      {connect.data?.map((failure) => (
        <Problem key={failure}>{failure}</Problem>
      ))}
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 text-[13px]">
        <Button
          look="primary"
          disabled={names.length === 0 || connect.isPending}
          onClick={() => connect.mutate({ names, isShadow })}
        >
          {connect.isPending
            ? "Connecting…"
            : names.length > 1
              ? `Connect ${names.length} repositories`
              : "Connect repository"}
        </Button>
        {reach.installUrl && <OutLink href={reach.installUrl}>Install the App on more</OutLink>}
      </div>
    </>
  );
}
