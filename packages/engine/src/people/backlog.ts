import { hasName, issueId, lacksRole, type RepoRow } from "@checkweigh/domain";
import { messageOf, type Engine } from "../engine";
import { policyOf } from "../observe/observe";
import { AccessLost, BrokenPolicy, Refused, Unavailable } from "../ports/failures";
import { connectedRepo } from "../repo/connected";
import type { PersonActor } from "./person";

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
  fileIssue(
    actor: PersonActor,
    repo: string,
    issue: { title: string; body: string; starts: boolean },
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

  async function start({ name, readyLabel }: RepoRow, number: number): Promise<string | null> {
    try {
      await forge.repo(name).addLabel(number, readyLabel);
    } catch (error) {
      if (error instanceof Refused || error instanceof Unavailable) return error.message;
      throw error;
    }
    await store.wake([{ id: issueId(name, number) }]);
    return null;
  }

  return {
    startableIssues: async (name) => startable(await connectedRepo(engine, name)).catch(inPlainWords),

    async startIssues(actor, name, numbers) {
      requireOperator(actor);
      const repo = await connectedRepo(engine, name);
      const offered = (await startable(repo).catch(inPlainWords)).map(({ number }) => number);
      const results = [];
      for (const number of new Set(numbers)) {
        const refusal = offered.includes(number)
          ? await start(repo, number).catch(inPlainWords)
          : "It is started already, closed, for people only, or not among the 50 newest.";
        results.push({ number, refusal });
      }
      return results;
    },

    async fileIssue(actor, name, { title, body, starts }) {
      requireOperator(actor);
      const repo = await connectedRepo(engine, name);
      try {
        const labels = starts ? [repo.readyLabel] : [];
        const number = await forge.repo(repo.name).createIssue({ title, body, labels, parent: null });
        if (starts) await store.wake([{ id: issueId(repo.name, number) }]);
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

function inPlainWords(error: unknown): never {
  throw error instanceof AccessLost || error instanceof BrokenPolicy ? new Refused(messageOf(error)) : error;
}
