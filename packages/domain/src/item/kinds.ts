import { discussionKind } from "../discussion/kind";
import { issueKind } from "../issue/kind";
import { trainKind } from "../train/kind";
import type { ItemKey } from "./key";
import type { ItemKind } from "./kind";

export function kindOf({ kind }: ItemKey): ItemKind {
  return { issue: issueKind, discussion: discussionKind, train: trainKind }[kind];
}
