import type { Person } from "@checkweigh/domain";
import { z } from "zod";
import type { ActorNode } from "../graphql/nodes";
import { unless } from "../http/refusal";
import type { RepoClient } from "../http/repo-client";

/** GitHub allows 100 calls at once, and a long thread may have more authors than that. */
const LOOKUPS_AT_ONCE = 6;

export interface People {
  (actor: ActorNode): Promise<Person>;
  /** The login that we write under. */
  viewer: string;
}

export function loginOf(actor: ActorNode): string {
  const login = actor?.login ?? "ghost";
  return actor?.__typename === "Bot" && !login.endsWith("[bot]") ? `${login}[bot]` : login;
}

/** The people of one reading, each looked up once. Only users can be collaborators, so nobody else is. */
export function peopleOf(viewer: string, canWrite: (login: string) => Promise<boolean>): People {
  const writers = new Map<string, Promise<boolean>>();
  const personOf = async (actor: ActorNode): Promise<Person> => {
    const login = loginOf(actor);
    const isBot = actor?.__typename === "Bot";
    const isViewer = login.toLowerCase() === viewer.toLowerCase();
    if (actor?.__typename !== "User") return { login, isBot, isViewer, canWrite: isViewer };
    const lookup = writers.get(login) ?? canWrite(login);
    writers.set(login, lookup);
    const account = actor.databaseId ? { accountId: String(actor.databaseId) } : {};
    return { login, ...account, isBot, isViewer, canWrite: await lookup };
  };
  return Object.assign(personOf, { viewer });
}

export function permissionReader(rest: RepoClient): (login: string) => Promise<boolean> {
  const lanes: Promise<unknown>[] = [];
  let turn = 0;
  return (login) => {
    const lane = turn++ % LOOKUPS_AT_ONCE;
    const lookup = Promise.resolve(lanes[lane]).then(async () => {
      const path = `/collaborators/${encodeURIComponent(login)}/permission`;
      const answer = await unless([404], rest.get(path, z.object({ permission: z.string() })));
      return answer?.permission === "admin" || answer?.permission === "write";
    });
    lanes[lane] = lookup.catch(() => undefined);
    return lookup;
  };
}

/** Undefined for an App, whose pull requests anyone may approve, and where the token may not list them. */
export async function countOtherWriters(rest: RepoClient): Promise<number | undefined> {
  if (!rest.auth.isPerson) return undefined;
  const writers = await unless(
    [403, 404],
    rest.get("/collaborators?permission=push&per_page=20", z.array(z.object({}))),
  );
  return writers ? writers.length - 1 : undefined;
}
