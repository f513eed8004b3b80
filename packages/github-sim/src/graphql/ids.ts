import { isPull } from "../issues/lookup";
import { parseNodeId } from "../state/node-id";
import { found } from "../state/refusal";
import type { Scope } from "../state/scope";

/** Finds the records behind a node id, by its prefix. */
const finders = {
  R: ({ db }: Scope, [id = ""]: string[]) => db.repos.get(id),
  I: ({ db }: Scope, [key = ""]: string[]) => db.issues.get(key),
  PR: pullAt,
  LA: ({ db }: Scope, [repoId = "", id]: string[]) => withId(db.repos.get(repoId)?.labels, id),
  IC: ({ db }: Scope, [key = "", id]: string[]) => {
    const issue = db.issues.get(key);
    const comment = withId(issue?.comments, id);
    return issue && comment && { issue, comment };
  },
  PRR: (scope: Scope, key: string[]) => {
    const issue = pullAt(scope, key);
    const review = withId(issue?.pull.reviews, key[1]);
    return issue && review && { issue, review };
  },
  PRRT: (scope: Scope, key: string[]) => {
    const issue = pullAt(scope, key);
    const thread = withId(issue?.pull.threads, key[1]);
    return issue && thread && { issue, thread };
  },
  PRRC: (scope: Scope, key: string[]) => {
    const issue = pullAt(scope, key);
    const thread = issue?.pull.threads.find(({ comments }) => withId(comments, key[1]));
    const comment = withId(thread?.comments, key[1]);
    return issue && thread && comment && { issue, thread, comment };
  },
  D: ({ db }: Scope, [key = ""]: string[]) => db.discussions.get(key),
  DC: ({ db }: Scope, [key = "", id]: string[]) => {
    const discussion = db.discussions.get(key);
    const comment = withId(discussion?.comments, id);
    return discussion && comment && { discussion, comment };
  },
  PVT: ({ db }: Scope, [id = ""]: string[]) => db.projects.get(id),
  PVTI: ({ db }: Scope, [projectId = "", id]: string[]) => {
    const project = db.projects.get(projectId);
    const item = withId(project?.items, id);
    return project && item && { project, item };
  },
};

type Finders = typeof finders;

export function byId<Type extends keyof Finders>(
  scope: Scope,
  type: Type,
  id: string,
): NonNullable<ReturnType<Finders[Type]>> {
  const parsed = parseNodeId(id);
  return resolved(
    id,
    parsed.type === type ? (finders[type](scope, parsed.key) as ReturnType<Finders[Type]>) : null,
  );
}

export function resolved<T>(id: string, value: T): NonNullable<T> {
  return found(value ?? null, `Could not resolve to a node with the global id of '${id}'`);
}

function pullAt({ db }: Scope, [key = ""]: string[]) {
  const issue = db.issues.get(key);
  return issue && isPull(issue) ? issue : undefined;
}

function withId<T extends { id: number }>(records: T[] | undefined, id: string | undefined): T | undefined {
  return records?.find((record) => record.id === Number(id));
}
