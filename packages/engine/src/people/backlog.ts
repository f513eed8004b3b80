import { hasName, issueId, lacksRole, type RepoRow } from "@checkweigh/domain";
import { messageOf, type Engine } from "../engine";
import { policyOf } from "../observe/observe";
import { AccessLost, BrokenPolicy, Refused, Unavailable } from "../ports/failures";
import { connectedRepo } from "../repo/connected";
import type { PersonActor } from "./person";
import { wakeStarted } from "./wake-started";

export interface OpenIssue {
  number: number;
  title: string;
  body: string;
  labels: string[];
}

/** The issues that Checkweigh does not work on yet. Filing and starting take the operator role. */
export interface Backlog {
  /** Of the repository's 50 newest issues, the open ones that could be started. */
  startableIssues(repo: string): Promise<OpenIssue[]>;
  /** Adds the ready label to each. One that is refused does not stop the others. */
  startIssues(
    actor: PersonActor,
    repo: string,
    numbers: number[],
  ): Promise<{ number: number; refusal: string | null }[]>;
  /** With `mayExist`, an earlier try may have filed it, so an open issue of ours with the same text counts as it. */
  fileIssue(
    actor: PersonActor,
    repo: string,
    issue: { title: string; body: string; starts: boolean; mayExist?: boolean },
  ): Promise<number>;
}

export function backlog(engine: Engine): Backlog {
  const { store, forge } = engine;

  async function startable({ name, readyLabel }: RepoRow): Promise<OpenIssue[]> {
    const [issues, repository, unfinished] = await Promise.all([
      forge.repo(name).recentIssues(),
      forge.repo(name).readRepository(),
      store.unfinishedItems({ repo: name }),
    ]);
    const barring = [readyLabel, policyOf(repository).labels.humanOnly];
    return issues
      .filter(({ state, labels }) => state === "open" && !barring.some((label) => hasName(labels, label)))
      .filter(({ number }) => !unfinished.some(({ id }) => id === issueId(name, number)))
      .map(({ number, title, body, labels }) => ({ number, title, body, labels }));
  }

  async function start({ name, readyLabel }: RepoRow, issue: OpenIssue): Promise<string | null> {
    try {
      await forge.repo(name).addLabel(issue.number, readyLabel);
    } catch (error) {
      if (error instanceof Refused || error instanceof Unavailable) return error.message;
      throw error;
    }
    await wakeStarted(engine, name, issue);
    return null;
  }

  return {
    startableIssues: async (name) => startable(await connectedRepo(engine, name)).catch(inPlainWords),

    async startIssues(actor, name, numbers) {
      requireOperator(actor);
      const repo = await connectedRepo(engine, name);
      const offered = await startable(repo).catch(inPlainWords);
      const results = [];
      for (const number of new Set(numbers)) {
        const issue = offered.find((one) => one.number === number);
        const refusal = issue
          ? await start(repo, issue).catch(inPlainWords)
          : "It is started already, closed, for people only, or not among the 50 newest.";
        results.push({ number, refusal });
      }
      return results;
    },

    async fileIssue(actor, name, { title, body, starts, mayExist }) {
      requireOperator(actor);
      const repo = await connectedRepo(engine, name);
      try {
        const labels = starts ? [repo.readyLabel] : [];
        const earlier = (mayExist ? await forge.repo(repo.name).recentIssues() : []).find(
          (one) => one.byViewer && one.state === "open" && one.title === title && one.body === body,
        );
        const number =
          earlier?.number ?? (await forge.repo(repo.name).createIssue({ title, body, labels, parent: null }));
        if (starts) await wakeStarted(engine, repo.name, { number, title });
        return number;
      } catch (error) {
        return inPlainWords(error);
      }
    },
  };
}

function requireOperator(actor: PersonActor): void {
  const refusal = lacksRole(actor, "operator");
  if (refusal) throw new Refused(refusal.message);
}

export function inPlainWords(error: unknown): never {
  throw error instanceof AccessLost || error instanceof BrokenPolicy ? new Refused(messageOf(error)) : error;
}
