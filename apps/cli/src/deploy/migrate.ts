import { migrate } from "@checkweigh/supervisor";
import { layout } from "../stack/layout";
import { requireVariables } from "./external";

export async function migrateDatabase({ json }: { json?: boolean }): Promise<void> {
  const { DATABASE_URL } = requireVariables(process.env, ["DATABASE_URL"]);
  const applied = await migrate(DATABASE_URL, layout.migrations);
  if (json) console.log(JSON.stringify({ applied }));
  else console.log([...applied.map((name) => `Applied ${name}.`), "The database is up to date."].join("\n"));
}
