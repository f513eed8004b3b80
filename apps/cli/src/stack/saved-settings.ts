import { LiveSettings, Refused } from "@checkweigh/engine";
import { createStore } from "@checkweigh/store";
import { UsageError } from "../usage-error";
import { suppliedLater, type Environment } from "./environment";

/**
 * Gives `work` the settings as the worker will see them, with the database's forge and what the dashboard's set-up has
 * saved. Throws first if the variables name another forge.
 */
export async function withSavedSettings<Result>(
  env: Environment,
  work: (live: LiveSettings) => Result | Promise<Result>,
): Promise<Result> {
  const all = { ...suppliedLater, ...env };
  const store = createStore({ url: all.DATABASE_URL, secret: all.CHECKWEIGH_SECRET });
  try {
    const live = new LiveSettings(all, store);
    await live.checkForge();
    return await work(live);
  } catch (error) {
    throw error instanceof Refused ? new UsageError(error.message) : error;
  } finally {
    await store.close();
  }
}
