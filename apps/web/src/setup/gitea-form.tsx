"use client";
import type { ReactNode } from "react";
import { client } from "@/live/trpc";
import { Code } from "@/ui/empty";
import { FieldsForm } from "./fields-form";
import type { SetupState } from "./use-step";

export function GiteaForm({ state, onSaved }: { state: SetupState; onSaved(): void }): ReactNode {
  const address = state.isForgeChosen
    ? { value: state.forgeUrl }
    : { placeholder: "https://git.example.com" };
  return (
    <div className="card space-y-3 p-4 text-[13px]">
      <FieldsForm
        draft="gitea"
        showsLabels
        isPrimary
        fields={{
          url: { label: "Address", inputMode: "url", ...address },
          token: { label: "Token", isSecret: true },
        }}
        action="Save token"
        send={(values) => client.setup.connectGitea.mutate(values).then(onSaved)}
      />
      <p>
        Give Checkweigh an account of its own with write access, so that you can review its pull requests.
        Make its token under Settings, Applications, with the scopes <Code>write:repository</Code>,{" "}
        <Code>write:issue</Code> and <Code>read:user</Code>.
      </p>
      {!state.isForgeChosen && (
        <p className="text-soft">Once the token is saved, this server serves only that address.</p>
      )}
    </div>
  );
}
