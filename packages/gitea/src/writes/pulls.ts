import { Refused, type ForgeWrites } from "@checkweigh/engine";
import { z } from "zod";
import { titled } from "../drafts";
import { Empty, isRefusal, listOf } from "../http/reply";
import { Identified, Numbered, PullData } from "../http/shapes";
import { idOf, numbersIn } from "../ids";
import { inThread } from "../links";
import { isFork } from "../reads/pull-index";
import type { Source } from "../reads/source";
import { listRemarks } from "../reads/threads";

type PullWrites = Pick<
  ForgeWrites,
  "openPull" | "updatePull" | "setDraft" | "requestReviews" | "withdrawReviewRequests" | "replyToThread"
>;

const Drafted = z.object({ draft: z.boolean() });

export function pullWrites({ api, pulls }: Source): PullWrites {
  const read = (pull: number): Promise<PullData> => api.get(`/pulls/${pull}`, PullData);

  return {
    async openPull({ head, base, title, body, draft }) {
      try {
        return (
          await api.write("POST", "/pulls", { head, base, title: titled(title, draft), body }, Numbered)
        ).number;
      } catch (error) {
        if (!isRefusal(error, 409)) throw error;
        const open = (await pulls.into(base)).find((pull) => !isFork(pull) && pull.head.label === head);
        if (open) return open.number;
        throw error;
      }
    },
    async updatePull(pull, { title, ...fields }) {
      const renamed = title !== undefined && { title: titled(title, (await read(pull)).draft) };
      await api.write("PATCH", `/pulls/${pull}`, { ...fields, ...renamed }, Numbered);
    },
    async setDraft(id, isDraft) {
      const [pull] = numbersIn(id, "issue");
      const { title, draft } = await read(pull);
      if (draft === isDraft) return;
      const after = await api.write("PATCH", `/pulls/${pull}`, { title: titled(title, isDraft) }, Drafted);
      if (after.draft !== isDraft)
        throw new Refused(
          `This Gitea does not mark drafts with "WIP:". Change the title of #${pull} yourself.`,
        );
    },
    async requestReviews(pull, names) {
      await api.write("POST", `/pulls/${pull}/requested_reviewers`, reviewersIn(names), listOf(Identified));
    },
    async withdrawReviewRequests(pull, names) {
      await api.write("DELETE", `/pulls/${pull}/requested_reviewers`, reviewersIn(names), Empty);
    },
    /** Gitea's API has no replies, but its pages show a new review's comment with the others on that line. */
    async replyToThread(thread, text) {
      const [pull, review = 0, opening] = numbersIn(thread, "thread");
      const first = (await listRemarks(api, pull, review))?.find(({ id }) => id === opening);
      if (!first) throw new Refused(`The review comment on #${pull} was deleted.`);
      const body = inThread(text, thread);
      const comment = {
        path: first.path,
        new_position: first.position,
        old_position: first.original_position,
        body,
      };
      const sent = await api.write(
        "POST",
        `/pulls/${pull}/reviews`,
        { event: "COMMENT", comments: [comment] },
        Identified,
      );
      const written = z.array(Identified).min(1);
      const ids = (await api.get(`/pulls/${pull}/reviews/${sent.id}/comments`, written)).map(({ id }) => id);
      return idOf("comment", Math.max(...ids));
    },
  };
}

function reviewersIn(names: string[]): { reviewers: string[]; team_reviewers: string[] } {
  const parts = names.map((name) => name.split("/"));
  return {
    reviewers: parts.filter(({ length }) => length === 1).flat(),
    team_reviewers: parts.flatMap(([, team]) => team ?? []),
  };
}
