import { Refused, type ForgeWrites } from "@checkweigh/engine";
import { z } from "zod";
import { Empty, isRefusal, listOf, unless } from "../http/reply";
import { Identified, IssueData, Numbered, User } from "../http/shapes";
import { idOf, numbersIn } from "../ids";
import { underParent } from "../links";
import { blockedBy, openBlockersOf, readBlockersOf } from "../reads/blockers";
import { findIssue, textOf } from "../reads/issue";
import { isSame } from "../reads/people";
import type { Source } from "../reads/source";
import { labelWrites } from "./labels";

type IssueWrites = Pick<
  ForgeWrites,
  | `${"add" | "remove"}${"Label" | "Assignees"}`
  | `${"edit" | "delete"}Comment`
  | "changeLabels"
  | "comment"
  | "react"
  | "setBody"
  | "setIssueState"
  | "createIssue"
  | "addBlocker"
>;

const Reaction = z.object({ content: z.literal("eyes") });

export function issueWrites(source: Source): IssueWrites {
  const { api } = source;
  const { labelId, ...labels } = labelWrites(api);

  async function edit(issue: number, fields: object): Promise<void> {
    await api.write("PATCH", `/issues/${issue}`, fields, Numbered);
  }

  /** Gitea can only replace the whole list. */
  async function reassign(issue: number, change: (logins: string[]) => string[]): Promise<void> {
    const before = (await api.get(`/issues/${issue}`, IssueData)).assignees.map(({ login }) => login);
    const assignees = change(before);
    if (assignees.length !== before.length) await edit(issue, { assignees });
  }

  async function isBlockedBy(issue: number, blocker: number): Promise<boolean> {
    return (await readBlockersOf(api, issue)).some(({ repo, number }) => !repo && number === blocker);
  }

  return {
    ...labels,
    async addAssignees(issue, logins) {
      // Gitea answers 500 for anyone else.
      const assignable = (await api.get("/assignees", listOf(User))).map(({ login }) => login);
      const [stranger] = without(logins, assignable);
      if (stranger)
        throw new Refused(`${stranger} cannot be assigned in ${api.name}. Give that account access.`);
      await reassign(issue, (before) => [...before, ...without(logins, before)]);
    },
    removeAssignees: (issue, logins) => reassign(issue, (before) => without(before, logins)),
    async comment(issue, body) {
      return idOf("comment", (await api.write("POST", `/issues/${issue}/comments`, { body }, Identified)).id);
    },
    async editComment(comment, body) {
      await api.write("PATCH", `/issues/comments/${numbersIn(comment, "comment")[0]}`, { body }, Identified);
    },
    async deleteComment(comment) {
      const [id] = numbersIn(comment, "comment");
      await unless([404], api.write("DELETE", `/issues/comments/${id}`, undefined, Empty));
    },
    async react(subject) {
      const isIssue = subject.startsWith("issue");
      const [id] = numbersIn(subject, isIssue ? "issue" : "comment");
      await api.write(
        "POST",
        `/issues/${isIssue ? "" : "comments/"}${id}/reactions`,
        { content: "eyes" },
        Reaction,
      );
      if (!isIssue) source.reacted.set(id, true);
    },
    async setBody(issue, body) {
      const look = await source.look();
      const { parent } = textOf(look, await findIssue(look, issue));
      await edit(issue, { body: parent === null ? body : underParent(body, parent) });
    },
    async setIssueState(issue, state) {
      try {
        await edit(issue, { state: state === "open" ? "open" : "closed" });
      } catch (error) {
        throw isRefusal(error, 412) ? blockedBy(await openBlockersOf(api, issue), issue) : error;
      }
    },
    async createIssue({ title, body, labels: names, parent }) {
      const text = parent === null ? body : underParent(body, numbersIn(parent, "issue")[0]);
      const ids = await Promise.all(names.map(labelId));
      return (await api.write("POST", "/issues", { title, body: text, labels: ids }, Numbered)).number;
    },
    async addBlocker(issue, blocker) {
      const [index] = numbersIn(blocker, "issue");
      // Gitea answers 500 both to a dependency that it has and to a circular one.
      if (await isBlockedBy(issue, index)) return;
      if (index === issue || (await isBlockedBy(index, issue)))
        throw new Refused(`#${issue} cannot be blocked by #${index}: each would wait for the other.`);
      const [owner, repo] = api.name.split("/");
      await api.write("POST", `/issues/${issue}/dependencies`, { owner, repo, index }, Numbered);
    },
  };
}

function without(logins: string[], others: string[]): string[] {
  return logins.filter((login) => !others.some((other) => isSame(login, other)));
}
