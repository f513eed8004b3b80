"use client";
import { useEffect, useState, type ReactNode } from "react";
import { client, messageOf } from "@/live/trpc";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { Choices } from "@/ui/choices";
import { Problem } from "@/ui/problem";
import { Skeleton } from "@/ui/states";
import { AppForm } from "./app-form";
import { Step } from "./step";
import { TokenForm } from "./token-form";
import { useReach, useStep, type SetupState } from "./use-step";

const WAYS = [
  { value: "app", text: "GitHub App (recommended)" },
  { value: "token", text: "Personal token" },
];

export function GitHubStep({ state }: { state: SetupState }): ReactNode {
  const [way, setWay] = useState("app");
  const [isReplacing, setReplacing] = useState(false);
  const reach = useReach(state.credential !== null);
  const returned = useReturnFromGitHub();
  return (
    <Step
      number={1}
      title="Connect GitHub"
      note={`Checkweigh works on ${new URL(state.githubUrl).host}. It stores the credential encrypted, and no agent sees it.`}
      isDone={state.credential !== null && !reach.error}
    >
      {returned.error && <Problem>{messageOf(returned.error)}</Problem>}
      {state.credential && (
        <div className="card flex min-h-13 flex-wrap items-center gap-2 px-4 py-2">
          <Badge>{state.credential === "app" ? "App" : "Token"}</Badge>
          <p className="min-w-0 flex-1">
            {reach.error ? (
              "The credential cannot be used now."
            ) : reach.data ? (
              <>
                Connected as <b className="font-medium">{reach.data.login}</b>
              </>
            ) : (
              "Asking GitHub…"
            )}
          </p>
          {state.isGiven.credential ? (
            <span className="text-xs text-soft">Set by the server’s environment</span>
          ) : (
            <Button onClick={() => setReplacing(!isReplacing)}>{isReplacing ? "Keep it" : "Replace"}</Button>
          )}
        </div>
      )}
      {returned.isPending ? (
        <Skeleton rows={1} />
      ) : (
        (!state.credential || isReplacing) && (
          <>
            <Choices label="Way to connect" options={WAYS} chosen={way} onChoose={setWay} />
            {way === "app" ? (
              <AppForm state={state} />
            ) : (
              <TokenForm state={state} onSaved={() => setReplacing(false)} />
            )}
          </>
        )
      )}
    </Step>
  );
}

/** GitHub sends the browser back with a code that works once, so it leaves the address before it is spent. */
function useReturnFromGitHub(): { isPending: boolean; error: Error | null } {
  const finish = useStep(client.setup.finishApp.mutate);
  const { mutate } = finish;
  useEffect(() => {
    const query = new URLSearchParams(window.location.search);
    const [code, state] = [query.get("code"), query.get("state")];
    if (query.size > 0) window.history.replaceState(null, "", "/setup");
    if (code && state) mutate({ code, state });
  }, [mutate]);
  return finish;
}
