import { isIP } from "node:net";
import type { Author } from "@checkweigh/engine";
import { z } from "zod";
import * as queries from "../graphql/queries";
import type { Source } from "./source";

/** GitHub gives every account, an App's too, an address that holds its id and delivers no mail. */
export async function readAccount({ rest, graph }: Source): Promise<Author> {
  const [{ viewer: login }, { clone_url }] = await Promise.all([
    graph.query(queries.viewer, z.object({})),
    rest.knownSummary(),
  ]);
  const { id } = await rest.getUser(login, z.object({ id: z.number() }));
  const { hostname } = new URL(clone_url);
  // An IP address can have no subdomain.
  return { name: login, email: `${id}+${login}@users.noreply.${isIP(hostname) ? "github.com" : hostname}` };
}
