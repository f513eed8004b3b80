import type { ForgeRepo, ForgeWrites } from "@checkweigh/engine";
import { partly } from "../partial";
import { rerunFailedJobs } from "./checks";
import { commentOnDiscussion } from "./discussion-writes";
import type { Hub, Scope, Version } from "./hub";
import {
  addBlocker,
  addLabel,
  changeLabels,
  comment,
  createIssue,
  deleteComment,
  editComment,
  react,
  removeLabel,
  setBody,
  setIssueState,
  setProjectField,
} from "./issue-writes";
import {
  createCommit,
  dequeue,
  enqueue,
  merge,
  moveBranch,
  openPull,
  setDraft,
  updateBranch,
  updatePull,
} from "./pull-writes";
import { reads } from "./reads";
import { replyToThread, requestReviews, withdrawReviewRequests } from "./review-writes";

type Edits = {
  [Name in keyof ForgeWrites]?: (
    scope: Scope,
    ...args: Parameters<ForgeWrites[Name]>
  ) => Awaited<ReturnType<ForgeWrites[Name]>>;
};

const EDITS: Edits = {
  ...{
    createIssue,
    addLabel,
    removeLabel,
    changeLabels,
    setBody,
    setIssueState,
    addBlocker,
    setProjectField,
    comment,
    commentOnDiscussion,
    editComment,
    deleteComment,
    react,
  },
  ...{ createCommit, moveBranch, updateBranch, openPull, updatePull, setDraft, merge, enqueue, dequeue },
  ...{ requestReviews, withdrawReviewRequests, replyToThread, rerunFailedJobs },
};

export interface Write {
  method: string;
  args: unknown[];
  edit(scope: Scope): unknown;
}

/** The repository's port. `view` picks the version that a read sees, and `send` what becomes of a write. */
export function memoryGitHub(
  hub: Hub,
  view: () => Version,
  send: (write: Write) => Promise<unknown>,
): ForgeRepo {
  const writes = Object.entries(EDITS).map(([method, edit]) => [
    method,
    (...args: unknown[]) =>
      send({ method, args, edit: (scope) => Reflect.apply(edit, null, [scope, ...args]) }),
  ]);
  return partly("GitHub", { ...reads(hub, view), ...Object.fromEntries(writes) });
}
