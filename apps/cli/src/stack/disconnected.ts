import { findRepo } from "@checkweigh/domain";
import { createStore } from "@checkweigh/store";
import { suppliedLater, type Environment } from "./environment";

/** Naming a repository at a start does not connect it again. This says so, and returns the others. */
export async function lessDisconnected(env: Environment, repos: string[]): Promise<string[]> {
  const all = { ...suppliedLater, ...env };
  const store = createStore({ url: all.DATABASE_URL, secret: all.CHECKWEIGH_SECRET });
  const known = await store.repos("all").finally(() => store.close());
  return repos.filter((name) => {
    const by = findRepo(known, name)?.disconnectedBy;
    if (by)
      console.error(
        `${name} stays disconnected, as ${by} left it. \`checkweigh connect ${name}\` connects it again.`,
      );
    return !by;
  });
}
