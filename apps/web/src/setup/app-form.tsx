"use client";
import type { ReactNode } from "react";
import { client } from "@/live/trpc";
import { Bullets } from "@/ui/layout";
import { FieldsForm } from "./fields-form";
import type { SetupState } from "./use-step";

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
  return (
    <div className="card space-y-3 p-4 text-[13px]">
      <Bullets
        lines={[
          "GitHub shows you a private App with the permissions filled in, and then sends you back here.",
          "It writes under its own name, so you can review its pull requests. Your team can sign in through it.",
          state.hasPublicAddress
            ? "Its webhooks come to this dashboard’s address."
            : "This dashboard has no public address, so webhooks are off. Checkweigh polls GitHub instead.",
        ]}
      />
      <FieldsForm
        draft="app"
        showsLabels
        isPrimary
        fields={{
          organization: {
            label: "Organization that owns the repositories",
            placeholder: "Empty for your own account",
            required: false,
          },
        }}
        action="Create the App on GitHub"
        send={(values) => client.setup.appForm.mutate(values).then(postToGitHub)}
      />
    </div>
  );
}
