import type { Author, Remote } from "@checkweigh/engine";
import { z } from "zod";
import type { Client } from "../http/client";
import type { RepoApi } from "../http/repo-api";

export async function readAccount(client: Client): Promise<Author> {
  const [{ login, email }, { hide_email }] = await Promise.all([
    client.get("/user", z.object({ login: z.string(), email: z.string() })),
    client.get("/user/settings", z.object({ hide_email: z.boolean() })),
  ]);
  // An account is always shown its own address. A hidden one must not reach commits, so Gitea's usual stand-in does.
  const standIn = `${login.toLowerCase()}@noreply.${new URL(client.url).hostname}`;
  return { name: login, email: hide_email ? standIn : email };
}

/** Gitea's own clone address may be one that this machine cannot reach. */
export async function readRemote(api: RepoApi): Promise<Remote> {
  const { full_name } = await api.summary();
  const { url, token } = api.client;
  return { url: `${url}/${full_name}.git`, authorization: `Basic ${btoa(`x-access-token:${token}`)}` };
}
