"use client";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { client } from "@/live/trpc";
import { Button } from "@/ui/button";
import { ConfirmButton } from "@/ui/confirm-button";
import { FormDialog } from "@/ui/dialog";
import { Field, placeError } from "@/ui/field";
import { Problem } from "@/ui/problem";
import { toast } from "@/ui/toasts";
import { useFormDraft } from "@/ui/use-draft";
import { RepoSelect } from "./repo-select";

export interface RepoDialogProps {
  repos: string[];
  first: string;
  onClose(): void;
}

/** All of it is a draft, so closing the dialog loses nothing. */
export function FileIssue({ repos, first, onClose }: RepoDialogProps): ReactNode {
  const draft = useFormDraft("issue");
  const { title = "", body = "", waits } = draft.values;
  const isWritten = Boolean(title || body);
  const repo = repos.find((one) => one === draft.values.repo) ?? first;
  const file = useMutation({
    // This goes on if the dialog is closed meanwhile, where a callback given to `mutate` would not.
    async mutationFn() {
      const number = await client.backlog.file.mutate({ repo, title, body, starts: !waits });
      draft.clear();
      toast("done", `${waits ? "Filed" : "Filed and started"}: ${repo}#${number}`);
    },
  });
  function write(field: string, text: string): void {
    // A draft stays with the repository that it was written for.
    draft.set("repo", repo);
    draft.set(field, text);
    if (file.isError) file.reset();
  }
  const error = placeError(file.error, ["title", "body"]);
  return (
    <FormDialog title={`File an issue in ${repo}`} onClose={onClose}>
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          file.mutate(undefined, { onSuccess: onClose });
        }}
      >
        <RepoSelect repos={repos} chosen={repo} onChoose={(chosen) => write("repo", chosen)} />
        <Field
          required
          label="Title"
          value={title}
          fault={error.at("title")}
          onText={(text) => write("title", text)}
        />
        <Field
          label="Description"
          placeholder="What should change, and how to tell that it has. Markdown works."
          rows={7}
          value={body}
          fault={error.at("body")}
          onText={(text) => write("body", text)}
        />
        {error.elsewhere && <Problem>{error.elsewhere}</Problem>}
        <div className="flex flex-wrap items-center justify-end gap-2">
          <label className="mr-auto flex items-center gap-2 text-[13px]">
            <input
              type="checkbox"
              checked={!waits}
              onChange={({ target }) => write("waits", target.checked ? "" : "yes")}
              className="tick"
            />
            Start it now
          </label>
          <ConfirmButton
            warning="Your text is lost."
            disabled={!isWritten || file.isPending}
            onConfirm={draft.clear}
          >
            Discard
          </ConfirmButton>
          <Button type="submit" look="primary" disabled={file.isPending}>
            File
          </Button>
        </div>
        <p className="text-xs text-soft">If you close this, your text is kept as a draft in this browser.</p>
      </form>
    </FormDialog>
  );
}
