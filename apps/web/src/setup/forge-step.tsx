"use client";
import { useRouter } from "next/navigation";
import { useEffect, useState, type ReactNode } from "react";
import { client, messageOf } from "@/live/trpc";
import { useForge } from "@/shell/forge";
import { forgeName } from "@/text/forge-name";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { Choices } from "@/ui/choices";
import { Problem } from "@/ui/problem";
import { Skeleton } from "@/ui/states";
import { AppForm } from "./app-form";
import { GiteaExtras } from "./gitea-extras";
import { GiteaForm } from "./gitea-form";
import { Step } from "./step";
import { TokenForm } from "./token-form";
import { useReach, useStep, type SetupState } from "./use-step";

const FORGES = (["github", "gitea"] as const).map((value) => ({ value, text: forgeName(value) }));

const WAYS = [
  { value: "app", text: "GitHub App (recommended)" },
  { value: "token", text: "Personal token" },
];

export function ForgeStep({ state }: { state: SetupState }): ReactNode {
  const [picked, setPicked] = useState("github");
  const [way, setWay] = useState("app");
  const [isReplacing, setReplacing] = useState(false);
  const reach = useReach(state.credential !== null);
  const returned = useReturnFromGitHub();
  const forge = state.isForgeChosen ? state.forge : picked === "gitea" ? "gitea" : "github";
  const place = forge === state.forge ? new URL(state.forgeUrl).host : "your Gitea or Forgejo";
  const onSaved = (): void => setReplacing(false);
  useShellToFollow(state);
  return (
    <Step
      number={1}
      title={`Connect ${forgeName(forge)}`}
      note={`Checkweigh works on ${place}. It stores the credential encrypted, and no agent sees it.`}
      isDone={state.credential !== null && reach.isSuccess}
    >
      {!state.isForgeChosen && (
        <Choices label="Forge" options={FORGES} chosen={picked} onChoose={setPicked} />
      )}
      {returned.error && <Problem>{messageOf(returned.error)}</Problem>}
      {state.credential && (
        <div className="card flex min-h-13 flex-wrap items-center gap-2 px-4 py-2">
          <Badge>{state.credential === "app" ? "App" : "Token"}</Badge>
          <p className="min-w-0 flex-1 basis-48">
            {reach.error ? (
              "The credential cannot be used now."
            ) : reach.data ? (
              <>
                Connected as <b className="font-medium">{reach.data.login}</b>
              </>
            ) : (
              `Asking ${forgeName(forge)}…`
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
        (!state.credential || isReplacing) &&
        (forge === "gitea" ? (
          <GiteaForm state={state} onSaved={onSaved} />
        ) : (
          <>
            <Choices label="Way to connect" options={WAYS} chosen={way} onChoose={setWay} />
            {way === "app" ? <AppForm state={state} /> : <TokenForm state={state} onSaved={onSaved} />}
          </>
        ))
      )}
      {forge === "gitea" && state.credential && <GiteaExtras state={state} />}
    </Step>
  );
}

/** The other screens learn the forge from the layout, which was drawn before it was chosen. */
function useShellToFollow({ isForgeChosen }: SetupState): void {
  const router = useRouter();
  const isBehind = useForge() === null && isForgeChosen;
  useEffect(() => {
    if (isBehind) router.refresh();
  }, [isBehind, router]);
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
