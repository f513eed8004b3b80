"use client";
import type { ReactNode } from "react";
import { client } from "@/live/trpc";
import { Badge } from "@/ui/badge";
import { Code } from "@/ui/empty";
import { FieldsForm } from "./fields-form";
import type { SetupState } from "./use-step";

/** Both are optional: without them Checkweigh polls, and people use login links. */
export function GiteaExtras({ state }: { state: SetupState }): ReactNode {
  const at = (path: string): ReactNode => <Code>{new URL(path, state.dashboardUrl).href}</Code>;
  return (
    <>
      <Extra
        title="Webhook"
        isOn={state.hasWebhookSecret}
        isGiven={state.isGiven.webhook}
        form={
          <FieldsForm
            draft="webhook"
            showsLabels
            fields={{ secret: { label: "Webhook secret", isSecret: true } }}
            action="Save secret"
            send={client.setup.setWebhookSecret.mutate}
          />
        }
      >
        Checkweigh polls, and a webhook makes it react at once. In the settings of a repository or an
        organization, add a Gitea webhook for all events to {at("/api/webhook")}, with a secret of 16
        characters or more.
      </Extra>
      <Extra
        title="Sign-in"
        isOn={state.hasSignIn}
        isGiven={state.isGiven.signIn}
        form={
          <FieldsForm
            draft="sign-in"
            showsLabels
            fields={{ id: { label: "Client ID" }, secret: { label: "Client secret", isSecret: true } }}
            action="Save application"
            send={client.setup.setOAuthClient.mutate}
          />
        }
      >
        Lets those whom you list in Settings sign in with Gitea. There, under Settings, Applications, create
        an OAuth2 application with the redirect URI {at("/api/auth/callback/gitea")}.
      </Extra>
    </>
  );
}

interface Props {
  title: string;
  isOn: boolean;
  isGiven: boolean;
  form: ReactNode;
  children: ReactNode;
}

function Extra({ title, isOn, isGiven, form, children }: Props): ReactNode {
  return (
    <details className="card text-[13px]">
      <summary className="cursor-pointer px-4 py-3">
        <span className="mr-2 font-medium">{title}</span>
        {isOn ? <Badge tone="good">Saved</Badge> : <Badge>Optional</Badge>}
      </summary>
      <div className="space-y-3 px-4 pb-4">
        <p className="wrap-anywhere">{children}</p>
        {isGiven ? <p className="text-soft">Set by the server’s environment.</p> : form}
      </div>
    </details>
  );
}
