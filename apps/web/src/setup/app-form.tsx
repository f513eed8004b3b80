"use client";
import { useState, type ReactNode } from "react";
import { client, messageOf } from "@/live/trpc";
import { Button } from "@/ui/button";
import { Bullets } from "@/ui/layout";
import { Problem } from "@/ui/problem";
import { useStep, type SetupState } from "./use-step";

/** GitHub takes a manifest only as a form that the browser posts. */
function postToGitHub({ action, manifest }: { action: string; manifest: string }): void {
  const form = Object.assign(document.createElement("form"), { method: "post", action });
  form.append(
    Object.assign(document.createElement("input"), { type: "hidden", name: "manifest", value: manifest }),
  );
  document.body.append(form);
  form.submit();
}

export function AppForm({ state }: { state: SetupState }): ReactNode {
  const [organization, setOrganization] = useState("");
  const start = useStep(client.setup.appForm.mutate);
  return (
    <form
      className="card space-y-3 p-4 text-[13px]"
      onSubmit={(event) => {
        event.preventDefault();
        start.mutate({ organization }, { onSuccess: postToGitHub });
      }}
    >
      <Bullets
        lines={[
          "GitHub shows you a private App with the permissions filled in, and then sends you back here.",
          "It writes under its own name, so you can review its pull requests. Your team can sign in through it.",
          state.hasPublicAddress
            ? "Its webhooks come to this dashboard’s address."
            : "This dashboard has no public address, so webhooks are off. Checkweigh polls GitHub instead.",
        ]}
      />
      <div className="flex flex-wrap items-end gap-2">
        <label className="min-w-48 flex-1 space-y-1">
          <span className="block font-medium">Organization that owns the repositories</span>
          <input
            placeholder="Empty for your own account"
            autoComplete="off"
            autoCapitalize="none"
            value={organization}
            onChange={({ target }) => setOrganization(target.value)}
            className="field w-full"
          />
        </label>
        <Button type="submit" look="primary" disabled={start.isPending}>
          Create the App on GitHub
        </Button>
      </div>
      {start.error && <Problem>{messageOf(start.error)}</Problem>}
    </form>
  );
}
