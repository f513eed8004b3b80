"use client";
import type { ReactNode } from "react";
import { client } from "@/live/trpc";
import { OutLink } from "@/ui/button";
import { Bullets, Part } from "@/ui/layout";
import { FieldsForm } from "./fields-form";
import type { SetupState } from "./use-step";

const LIMITS = [
  "Let you review its pull requests. They carry your login, so a required review must come from someone else.",
  "Read check runs, if it is fine-grained. Checks then never count as green.",
  "Sign your team in with GitHub. They use login links, unless you add an OAuth app.",
];

export function TokenForm({ state, onSaved }: { state: SetupState; onSaved(): void }): ReactNode {
  return (
    <div className="card space-y-3 p-4 text-[13px]">
      {state.credential === "app" && state.hasSignIn && !state.isGiven.signIn && (
        <p role="note" className="rounded-md border border-warn/25 bg-warn/8 px-3 py-2 text-warn">
          Saving a token ends sign-in with GitHub, which works through the App. Nobody is signed out, but each
          next sign-in needs a login link from Settings.
          {state.hasWebhookSecret &&
            !state.isGiven.webhook &&
            " The App’s webhooks end too, and Checkweigh polls."}
        </p>
      )}
      <FieldsForm
        draft="token"
        showsLabels
        isPrimary
        fields={{ token: { label: "Token", isSecret: true, placeholder: "ghp_…" } }}
        action="Save token"
        send={(values) => client.setup.useToken.mutate(values).then(onSaved)}
      />
      <OutLink
        href={`${state.forgeUrl}/settings/tokens/new?description=Checkweigh&scopes=repo,workflow,read:org`}
      >
        Make a classic token on GitHub
      </OutLink>
      <Part label="What a token cannot do">
        <Bullets lines={LIMITS} />
      </Part>
    </div>
  );
}
