import {
  compareTrees,
  DEFAULT_POLICY,
  isInEffect,
  itemStream,
  kindOf,
  predict,
  type Command,
  type CommandOf,
  type Step,
} from "@checkweigh/domain";
import { handle, type ForgeRepo } from "@checkweigh/engine";
import { eventually, show, Unexpected } from "../expect";
import { BRANCH_COMMANDS } from "./branches";
import { ISSUE_COMMANDS } from "./issues";
import type { CommandCases, ForgeKind, Stage } from "./stage";

export const COMMAND_CASES: CommandCases = { ...ISSUE_COMMANDS, ...BRANCH_COMMANDS };

/** No worker knows of these commands, so none can take them over. */
const UNCONTESTED = { confirm: () => Promise.resolve(), guard: (repo: ForgeRepo) => repo };

export interface ArrangedCommand {
  /** Runs the engine's handler. */
  execute(): Promise<unknown>;
  /** Throws `Unexpected` unless the forge comes to show what the command predicts. */
  verify(): Promise<void>;
}

/** Throws `Unexpected` if the forge shows the command's effect already, as nothing could then be learned. */
export async function arrangeCommand(kind: ForgeKind, stage: Stage): Promise<ArrangedCommand> {
  const { engine, repo } = stage;
  const { shownBy, ...fields } = await COMMAND_CASES[kind].arrange(stage);
  const command = { kind, ...fields } as CommandOf<ForgeKind>;
  const { item = stage.item, branch } = shownBy ?? stage;
  const state = itemStream.initialState(item);
  const project =
    command.kind === "github.setStatus" ? { number: command.project, field: command.field } : null;

  async function look() {
    const { number } = state.key;
    const reading = branch
      ? await repo.readIssue(number, { branch, projects: project !== null })
      : { ...(await repo.readDiscussion(number)), recentIssues: [] };
    return kindOf(state.key).tree(reading, state, { ...DEFAULT_POLICY, project });
  }

  const outcomes = await eventually(stage, async () => {
    const before = await look();
    if (isInEffect(command, before)) throw new Unexpected("Its effect showed before it was sent.");
    return predict([command], before);
  });
  // The handlers read no more of a step than this, but for a train's merge.
  const commands: Command[] = [command];
  const step = {
    plan: { commands },
    plannedAt: engine.clock.now(),
    input: { mark: { editedAt: null } },
  } as Step;
  return {
    execute: () => handle(command, { engine, state, step, lease: UNCONTESTED }),
    verify: () =>
      eventually(stage, async () => {
        const diffs = compareTrees(outcomes, await look()).bestMatch.diffs.map(
          ({ path, comparison, expected, actual }) =>
            `${path} is ${show(actual)}, against the prediction ${show(expected)} (${comparison})`,
        );
        if (diffs.length > 0) throw new Unexpected(`The forge accepted it, but ${diffs.join("; ")}.`);
      }),
  };
}
