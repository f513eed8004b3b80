"use client";
import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { messageOf, trpc } from "@/live/trpc";
import { Button } from "@/ui/button";
import { FormDialog } from "@/ui/dialog";
import { Problem } from "@/ui/problem";
import { toast } from "@/ui/toasts";
import { RepoSelect } from "./repo-select";

export interface RepoDialogProps {
  repos: string[];
  first: string;
  onClose(): void;
}

export function FileIssue({ repos, first, onClose }: RepoDialogProps): ReactNode {
  const [repo, setRepo] = useState(first);
  const file = useMutation(
    trpc.backlog.file.mutationOptions({
      onSuccess(number, { starts }) {
        toast("done", `${starts ? "Filed and started" : "Filed"}: ${repo}#${number}`);
        onClose();
      },
    }),
  );
  return (
    <FormDialog title={`File an issue in ${repo}`} onClose={onClose}>
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          const form = new FormData(event.currentTarget);
          const [title, body] = [String(form.get("title")), String(form.get("body"))];
          file.mutate({ repo, title, body, starts: form.has("starts") });
        }}
      >
        <RepoSelect repos={repos} chosen={repo} onChoose={setRepo} />
        <input
          name="title"
          aria-label="Title"
          placeholder="Title"
          required
          maxLength={256}
          autoComplete="off"
          className="field block w-full"
        />
        <textarea
          name="body"
          aria-label="Description"
          placeholder="What should change, and how to tell that it has. Markdown works."
          rows={7}
          maxLength={60_000}
          className="field block w-full"
        />
        {file.error && <Problem>{messageOf(file.error)}</Problem>}
        <div className="flex items-center justify-between gap-3">
          <label className="flex items-center gap-2 text-[13px]">
            <input type="checkbox" name="starts" defaultChecked className="tick" />
            Start it now
          </label>
          <Button type="submit" look="primary" disabled={file.isPending}>
            File
          </Button>
        </div>
      </form>
    </FormDialog>
  );
}
