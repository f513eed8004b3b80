"use client";
import type { RepoRow } from "@checkweigh/domain";
import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { client, trpc } from "@/live/trpc";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { FormDialog } from "@/ui/dialog";
import { Loaded } from "@/ui/states";
import { toast } from "@/ui/toasts";
import { useChange } from "./use-change";

/** `repo` is the name in its keys, and `title` its present one. */
interface Named {
  repo: string;
  title: string;
}

export function DisconnectButton(props: Named): ReactNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button look="danger" onClick={() => setAsking(true)}>
        Disconnect…
      </Button>
      {isAsking && <DisconnectDialog {...props} onClose={() => setAsking(false)} />}
    </>
  );
}

function DisconnectDialog({ repo, title, onClose }: Named & { onClose(): void }): ReactNode {
  const query = useQuery(trpc.settings.consequences.queryOptions({ repo }, { gcTime: 0 }));
  // The dialog leaves the page with the connection, so what follows cannot wait for this component's own callbacks.
  const change = useChange(async () => {
    await client.settings.disconnect.mutate({ repo });
    toast("done", `Disconnected ${title}.`);
  });
  return (
    <FormDialog title={`Disconnect ${title}?`} onClose={onClose}>
      <Loaded query={query} rows={2}>
        {(lines) => <Sentences lines={lines} />}
      </Loaded>
      <div className="flex justify-end gap-2">
        <Button look="quiet" onClick={onClose}>
          Cancel
        </Button>
        <Button
          look="danger"
          disabled={!query.data || change.isPending}
          onClick={() => change.mutate(undefined)}
        >
          Disconnect
        </Button>
      </div>
    </FormDialog>
  );
}

export function Disconnected({
  repo: { name, currentName, disconnectedBy },
  afterConnecting,
}: {
  repo: RepoRow;
  afterConnecting: string[];
}): ReactNode {
  const change = useChange(async () => {
    await client.settings.reconnect.mutate({ repo: name });
    toast("done", `Connected ${currentName} again.`);
  });
  return (
    <div className="space-y-2 px-4 py-3">
      <div className="flex flex-wrap items-center gap-2">
        <h3 className="min-w-0 font-medium">{currentName}</h3>
        <Badge>Disconnected</Badge>
        <span className="mr-auto text-xs text-soft">by {disconnectedBy}</span>
        <Button disabled={change.isPending} onClick={() => change.mutate(undefined)}>
          Connect again
        </Button>
      </div>
      <p className="text-[13px] text-soft">Its history is kept. If you connect it again:</p>
      <Sentences lines={afterConnecting} />
    </div>
  );
}

function Sentences({ lines }: { lines: string[] }): ReactNode {
  return (
    <ul className="list-disc space-y-1 pl-5 text-[13px]">
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}
