import { LiveSettings, type Settings } from "@checkweigh/engine";
import { createStore } from "@checkweigh/store";
import { suppliedLater, type Environment } from "./environment";

/** The settings as the worker will see them, with what the dashboard's set-up has saved. */
export async function withSavedSettings(env: Environment): Promise<Settings> {
  const all = { ...suppliedLater, ...env };
  const store = createStore({ url: all.DATABASE_URL, secret: all.CHECKWEIGH_SECRET });
  try {
    return await new LiveSettings(all, store).refresh();
  } finally {
    await store.close();
  }
}
