import { bootstrapAdmin, mintLoginLink, type AuthOptions } from "@checkweigh/api";
import { createStore } from "@checkweigh/store";

/** What it takes to sign an admin in. A running Checkweigh keeps it in its data folder. */
export interface Instance {
  url: string;
  databaseUrl: string;
  secret: string;
}

export const instanceFile = "instance.json";

export function adminLogin(instance: Instance): Promise<{ loginUrl: string; apiToken: string }> {
  return withAuth(instance, bootstrapAdmin);
}

/** Unlike `adminLogin`, it makes no API token in place of a revoked one. */
export async function adminLink(instance: Instance): Promise<{ loginUrl: string }> {
  return { loginUrl: await withAuth(instance, mintLoginLink) };
}

async function withAuth<Result>(
  { url, databaseUrl, secret }: Instance,
  work: (options: AuthOptions) => Promise<Result>,
): Promise<Result> {
  const store = createStore({ url: databaseUrl, secret });
  try {
    return await work({ store, url, secret });
  } finally {
    await store.close();
  }
}
