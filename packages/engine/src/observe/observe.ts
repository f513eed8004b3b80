import {
  parsePolicy,
  type ItemKey,
  type ItemKindName,
  type Policy,
  type Repository,
} from "@checkweigh/domain";
import { BrokenPolicy } from "../ports/failures";
import { choreObserver } from "./chore";
import { discussionObserver } from "./discussion";
import { issueObserver } from "./issue";
import type { Observer } from "./observer";
import { revertObserver } from "./revert";
import { trainObserver } from "./train";

const OBSERVERS: Record<string, Observer> = {
  issue: issueObserver,
  discussion: discussionObserver,
  train: trainObserver,
  chore: choreObserver,
  revert: revertObserver,
} satisfies Record<ItemKindName, Observer>;

export function observerOf({ kind }: ItemKey): Observer {
  const observer = OBSERVERS[kind];
  if (!observer) throw new Error(`No observer is registered for a ${kind}.`);
  return observer;
}

/** Throws rather than fall back to a laxer policy. */
export function policyOf({ policyText }: Pick<Repository, "policyText">): Policy {
  const parsed = parsePolicy(policyText);
  if (parsed.ok) return parsed.policy;
  throw new BrokenPolicy(`.checkweigh.yml, line ${parsed.error.line}: ${parsed.error.message}`);
}
