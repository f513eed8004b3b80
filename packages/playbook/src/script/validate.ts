import type { Action, Call } from "./actions";
import { describeAction, describeTurn } from "./describe";
import { matches, type Playbook, type Turn } from "./playbook";

/** The faults that show in a playbook alone, whatever tools it meets. */
export function scriptProblems(script: Playbook): string[] {
  return [
    ...script.turns.flatMap((turn, index) =>
      [...shadowing(turn, script.turns.slice(0, index)), ...unreachable(turn.actions)].map(
        (problem) => `${describeTurn(turn)}: ${problem}`,
      ),
    ),
    ...dependencyProblems(callsOf(script)),
  ];
}

export function callsOf({ turns }: Playbook): Call[] {
  return turns.flatMap((turn) => turn.actions.filter((action) => action.kind === "call"));
}

function shadowing({ match }: Turn, earlier: Turn[]): string[] {
  const covers = (other: Turn): boolean =>
    typeof match === "string" && typeof other.match === "string"
      ? matches(other.match, match)
      : other.match === "" || other.match === match;
  const shadow = earlier.find((other) => other.repeatable && covers(other));
  return shadow
    ? [`unreachable, as the repeatable ${describeTurn(shadow)} takes its prompts. Put it first.`]
    : [];
}

function unreachable(actions: readonly Action[]): string[] {
  if (actions.length === 0) return ["it has no actions. Add a say() or a call()."];
  const end = actions.findIndex(({ kind }) => kind !== "call" && kind !== "say");
  const ending = actions[end];
  if (!ending) return [];
  const problems = actions
    .slice(end + 1)
    .map(
      (action) => `${describeAction(action)} is unreachable, as ${ending.kind}() ends the turn. Remove it.`,
    );
  const before = actions[end - 1];
  if (before?.kind === "say" && ending.kind !== "hang") {
    problems.push(
      `${describeAction(before)} is unreachable, as ${ending.kind}() replaces its reply. Remove it.`,
    );
  }
  return problems;
}

function dependencyProblems(calls: Call[]): string[] {
  const providerOf = (name: string): Call | undefined =>
    calls.find(({ callbacks }) => callbacks.some(({ provides }) => provides === name));

  function chainTo(target: Call, name: string, seen: Set<string>): string[] | undefined {
    const provider = providerOf(name);
    if (provider === target) return [name];
    if (!provider || seen.has(name)) return undefined;
    seen.add(name);
    for (const next of provider.dependencies) {
      const chain = chainTo(target, next, seen);
      if (chain) return [name, ...chain];
    }
    return undefined;
  }

  return calls.flatMap((action, index) =>
    action.dependencies.flatMap((name) => {
      const needs = `${describeAction(action)} depends on "${name}"`;
      const provider = providerOf(name);
      if (!provider)
        return `${needs}, which nothing provides. Add .after({ ${name}: … }) to an earlier call.`;
      if (calls.indexOf(provider) < index) return [];
      const cycle = chainTo(action, name, new Set());
      if (cycle) return `${needs}, which is circular: ${[...cycle, name].join(" → ")}.`;
      return `${needs}, which only the later ${describeAction(provider)} provides. Swap them.`;
    }),
  );
}
