import { parsePolicy, type ItemKey, type Policy, type Repository } from "@checkweigh/domain";
import { BrokenPolicy } from "../ports/failures";
import { discussionObserver } from "./discussion";
import { issueObserver } from "./issue";
import type { Observer } from "./observer";
import { trainObserver } from "./train";

export function observerOf({ kind }: ItemKey): Observer {
  return { issue: issueObserver, discussion: discussionObserver, train: trainObserver }[kind];
}

/** Throws rather than fall back to a laxer policy. */
export function policyOf({ policyText }: Pick<Repository, "policyText">): Policy {
  const parsed = parsePolicy(policyText);
  if (parsed.ok) return parsed.policy;
  throw new BrokenPolicy(`.checkweigh.yml, line ${parsed.error.line}: ${parsed.error.message}`);
}
