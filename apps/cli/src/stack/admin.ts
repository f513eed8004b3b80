import { bootstrapAdmin } from "@checkweigh/api";
import { createStore } from "@checkweigh/store";

/** What it takes to sign an admin in. A running Checkweigh keeps it in its data folder. */
export interface Instance {
  url: string;
  databaseUrl: string;
  secret: string;
}

export const instanceFile = "instance.json";

export async function adminLogin({
  url,
  databaseUrl,
  secret,
}: Instance): Promise<{ loginUrl: string; apiToken: string }> {
  const store = createStore({ url: databaseUrl, secret });
  try {
    return await bootstrapAdmin({ store, url, secret });
  } finally {
    await store.close();
  }
}
