"use client";
import { useState, type ReactNode } from "react";
import { client, messageOf } from "@/live/trpc";
import { Button, OutLink } from "@/ui/button";
import { Bullets, Part } from "@/ui/layout";
import { Problem } from "@/ui/problem";
import { useStep, type SetupState } from "./use-step";

const LIMITS = [
  "Let you review its pull requests. They carry your login, so a required review must come from someone else.",
  "Read check runs, if it is fine-grained. Checks then never count as green.",
  "Sign your team in with GitHub. They use login links, unless you add an OAuth app.",
];

export function TokenForm({ state, onSaved }: { state: SetupState; onSaved(): void }): ReactNode {
  const [token, setToken] = useState("");
  const save = useStep(client.setup.useToken.mutate);
  return (
    <form
      className="card space-y-3 p-4 text-[13px]"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate({ token }, { onSuccess: onSaved });
      }}
    >
      <div className="flex flex-wrap items-end gap-2">
        <label className="min-w-48 flex-1 space-y-1">
          <span className="block font-medium">Token</span>
          <input
            required
            type="password"
            placeholder="ghp_…"
            autoComplete="off"
            value={token}
            onChange={({ target }) => setToken(target.value)}
            className="field w-full"
          />
        </label>
        <Button type="submit" look="primary" disabled={save.isPending}>
          Save token
        </Button>
      </div>
      {save.error && <Problem>{messageOf(save.error)}</Problem>}
      <OutLink
        href={`${state.githubUrl}/settings/tokens/new?description=Checkweigh&scopes=repo,workflow,read:org`}
      >
        Make a classic token on GitHub
      </OutLink>
      <Part label="What a token cannot do">
        <Bullets lines={LIMITS} />
      </Part>
    </form>
  );
}
