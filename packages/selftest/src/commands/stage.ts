import { issueId, type CommandOf, type Command, type IssueReading } from "@checkweigh/domain";
import { gitOf, type Engine, type RepoWorkspace } from "@checkweigh/engine";
import { eventually } from "../expect";
import type { Given } from "../given";
import type { Need } from "../needs";

/** What a command is tried with. */
export interface Values {
  label: string;
  text: string;
  status: CommandOf<"github.setStatus">["status"];
}

export interface Stage extends Given, Values {
  engine: Engine;
  git: RepoWorkspace;
  item: string;
  /** The default branch's head. */
  base: string;
  nodeId: string;
  databaseId: string;
  read(): Promise<IssueReading>;
  /** Pushes the file to the branch. */
  commit(): Promise<string>;
}

/** The other kinds write nothing to a forge. */
export type ForgeKind = Exclude<Command["kind"], "agent.run" | "git.removeWorktree">;

/** The item or the branch whose state tree shows a command's effect, if that is not the stage's own. */
export interface ShownBy {
  item?: string;
  branch: string | null;
}

type Fields<Kind extends ForgeKind> = Omit<CommandOf<Kind>, "kind"> & { shownBy?: ShownBy };

export interface CommandCase<Kind extends ForgeKind> {
  needs?: Need[];
  /** Brings the forge to where the command's effect is absent, and returns its fields. */
  arrange(stage: Stage): Fields<Kind> | Promise<Fields<Kind>>;
}

export type CommandCases = { [Kind in ForgeKind]: CommandCase<Kind> };

export async function setStage(engine: Engine, given: Given, values: Values): Promise<Stage> {
  const { repo, name, issue, branch, file } = given;
  const read = () => repo.readIssue(issue, { branch, projects: false });
  const first = await eventually(given, read);
  return {
    ...given,
    ...values,
    engine,
    git: gitOf(engine, name),
    item: issueId(name, issue),
    base: first.repository.defaultSha,
    nodeId: first.issue.nodeId,
    databaseId: first.issue.databaseId,
    read,
    commit: () => given.push(branch, { [file]: values.text }),
  };
}

export function messageOn({ text }: Stage, marker: string): { marker: string; body: string; about: string } {
  return { marker, body: text, about: "a test" };
}
