import { Refused } from "@checkweigh/engine";
import { REPO, type Scope } from "./hub";
import { newComment } from "./issue-writes";

export function openDiscussion(scope: Scope, title: string, body: string): number {
  const { site, by, at } = scope;
  const number = scope.nextNumber();
  site.discussions[number] = {
    ...{
      number,
      title,
      body,
      nodeId: `discussion${number}`,
      url: `https://github.example/${REPO}/discussions/${number}`,
    },
    ...{ state: "open", author: by, createdAt: at, updatedAt: at, editedAt: null },
    ...{ comments: [], viewerReacted: false },
  };
  scope.announce({ kind: "comment", on: "discussion", number, body });
  return number;
}

export function commentOnDiscussion(
  scope: Scope,
  nodeId: string,
  replyTo: string | null,
  body: string,
): string {
  const discussion = Object.values(scope.site.discussions).find((one) => one.nodeId === nodeId);
  if (!discussion) throw new Refused(`There is no node ${nodeId}.`);
  const made = newComment(scope, body);
  discussion.comments.push({ ...made, threadId: replyTo ?? made.id });
  discussion.updatedAt = scope.at;
  scope.announce({ kind: "comment", on: "discussion", number: discussion.number, body });
  return made.id;
}
