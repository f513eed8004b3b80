import type { Action } from "./actions";

/** Text that the prompt contains, a pattern that it matches, or a test that it passes. */
export type Match = string | RegExp | ((prompt: string) => boolean);

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export interface TurnOptions {
  /** The turn answers any number of prompts, at once or one after another. It must still answer one. */
  repeatable?: boolean;
  /** The tokens that each of the turn's replies reports. By default 100 in and 20 out. */
  usage?: Usage;
}

export interface Turn extends Readonly<Required<TurnOptions>> {
  readonly match: Match;
  readonly actions: readonly Action[];
}

export interface Playbook {
  readonly turns: readonly Turn[];
}

/** What the model does when a prompt matches. */
export function when(match: Match, actions: readonly Action[], options: TurnOptions = {}): Turn {
  const { repeatable = false, usage = { inputTokens: 100, outputTokens: 20 } } = options;
  return { match, actions, repeatable, usage };
}

/** A scripted model. Each prompt goes to the first turn that matches it and is not used up. */
export function playbook(...turns: Turn[]): Playbook {
  // Copies, so that a turn listed twice is played twice.
  return { turns: turns.map((turn) => ({ ...turn })) };
}

export function matches(match: Match, prompt: string): boolean {
  if (typeof match === "string") return prompt.includes(match);
  // Unlike test(), search() keeps no position in a global pattern.
  return match instanceof RegExp ? prompt.search(match) >= 0 : match(prompt);
}
