import { discussionKind } from "../kinds/discussion/kind";
import { issueKind } from "../kinds/issue/kind";
import { trainKind } from "../kinds/train/kind";
import type { ItemKey } from "../item/key";
import type { ItemKind } from "../item/kind";

export function kindOf({ kind }: ItemKey): ItemKind {
  return { issue: issueKind, discussion: discussionKind, train: trainKind }[kind];
}
