import { join } from "node:path";
import { keepSecret, migrate, type Child, type Supervisor } from "@checkweigh/supervisor";
import type { Environment } from "./environment";
import { layout } from "./layout";

export interface Services {
  /** The variables that lead to them. */
  env: Environment;
  postgres?: Child;
  temporal?: Child;
}

/** Starts whichever of Postgres and Temporal the variables do not name, and migrates the database. */
export async function startServices(
  supervisor: Supervisor,
  dir: string,
  env: Environment,
): Promise<Services> {
  const [{ url, postgres }, temporal] = await Promise.all([
    startDatabase(supervisor, env.DATABASE_URL),
    env.TEMPORAL_ADDRESS ? undefined : supervisor.temporal(env.TEMPORAL_NAMESPACE),
  ]);
  return {
    postgres,
    temporal,
    env: {
      DATABASE_URL: url,
      CHECKWEIGH_DATA: dir,
      CHECKWEIGH_SECRET: env.CHECKWEIGH_SECRET ?? keepSecret(join(dir, "secret")),
      ...(temporal && { TEMPORAL_ADDRESS: temporal.address, TEMPORAL_UI_URL: temporal.uiUrl }),
    },
  };
}

async function startDatabase(
  supervisor: Supervisor,
  external?: string,
): Promise<{ url: string; postgres?: Child }> {
  const database = external
    ? { url: external }
    : await supervisor.postgres().then((postgres) => ({ url: postgres.url, postgres }));
  await migrate(database.url, layout.migrations);
  return database;
}
