import { elapsed, mentionOf, type BodyVersion, type Comment, type TimelineEntry } from "@checkweigh/domain";
import { nodesOf } from "../graphql/client";
import type { CommentNode, EditNode, EventNode, EventType, List, ReactableNode } from "../graphql/nodes";
import { loginOf, type People } from "./people";

const EVENT_KINDS: Record<EventType, TimelineEntry["kind"]> = {
  LabeledEvent: "labeled",
  UnlabeledEvent: "unlabeled",
  AssignedEvent: "assigned",
  UnassignedEvent: "unassigned",
  ClosedEvent: "closed",
  ReopenedEvent: "reopened",
  RenamedTitleEvent: "renamed",
  ReadyForReviewEvent: "markedReady",
  ConvertToDraftEvent: "convertedToDraft",
  RemovedFromMergeQueueEvent: "dequeued",
  HeadRefDeletedEvent: "branchDeleted",
};

export function viewerReacted({ reactionGroups }: ReactableNode): boolean {
  return (reactionGroups ?? []).some(
    ({ content, viewerHasReacted }) => content === "EYES" && viewerHasReacted,
  );
}

export async function toComment(node: CommentNode, people: People): Promise<Comment> {
  const mention = mentionOf(people.viewer, node.body);
  return {
    id: node.id,
    author: await people(node.author),
    body: node.body,
    createdAt: node.createdAt,
    editedAt: node.lastEditedAt,
    viewerReacted: viewerReacted(node),
    ...(mention && { mention }),
  };
}

export function toComments(nodes: CommentNode[], people: People): Promise<Comment[]> {
  return Promise.all(nodes.map((node) => toComment(node, people)));
}

export function toTimeline(events: List<EventNode>, people: People): Promise<TimelineEntry[]> {
  return Promise.all(
    nodesOf(events).map(async (event) => ({
      id: event.id,
      kind: EVENT_KINDS[event.__typename],
      subject: event.assignee
        ? loginOf(event.assignee)
        : (event.label?.name ?? event.previousTitle ?? event.reason ?? null),
      actor: await people(event.actor),
      at: event.createdAt,
    })),
  );
}

export function toVersions(edits: List<EditNode> | null, people: People): Promise<BodyVersion[]> {
  // Reversed first, so that edits within one second keep their order.
  const oldestFirst = nodesOf(edits)
    .reverse()
    .sort((a, b) => elapsed(b.editedAt, a.editedAt));
  return Promise.all(
    oldestFirst.map(async (edit) => ({
      editor: await people(edit.editor),
      at: edit.editedAt,
      body: edit.deletedAt ? null : (edit.diff ?? ""),
    })),
  );
}
