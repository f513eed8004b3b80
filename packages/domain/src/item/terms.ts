import type { DomainEvent } from "../words/decider";

/** The stages, transitions and facts that one kind of item adds to those that all kinds share. */
export interface Terms {
  stage: string;
  transition: string;
  fact: DomainEvent;
}

export interface NoTerms {
  stage: never;
  transition: never;
  fact: never;
}

export type Stage<T extends Terms = Terms> = "backlog" | "merged" | "closed" | T["stage"];

/**
 * What a transition is for, which decides the vetoes that stop it. `work` takes the item further, and `merge` merges
 * it. `close` closes the item on the forge and has more to do after that. `windDown` answers a person, or cleans up.
 */
export type Purpose = "work" | "merge" | "close" | "windDown" | "rollback";

export const SHARED_TRANSITIONS = {
  acceptCommand: "windDown",
  refuseCommand: "windDown",
  tidy: "windDown",
  acceptAsk: "windDown",
  lookInto: "windDown",
  tellAnswer: "windDown",
  showStatus: "windDown",
  notice: "windDown",
  rollback: "rollback",
  "extend.iterations": "work",
  "extend.runs": "work",
  "extend.budget": "work",
  merge: "merge",
  enqueue: "merge",
  dequeue: "windDown",
} satisfies Record<string, Purpose>;

/** A short name for a kind of step. It is stored, so it never changes. Confidence is measured for each. */
export type Transition<T extends Terms = Terms> = keyof typeof SHARED_TRANSITIONS | T["transition"];

const ASIDES: Transition[] = ["refuseCommand", "tidy", "acceptAsk", "lookInto", "tellAnswer"];

/** Such a step only answers someone. Whatever the item was waiting for goes on afterwards as it was. */
export function isAside({ transition }: { transition: Transition }): boolean {
  return ASIDES.includes(transition);
}
