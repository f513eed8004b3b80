import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { UsageError } from "../usage-error";

// This code runs from apps/cli/dist.
const inCheckout = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const layout = {
  worker: inCheckout("apps/worker/dist/main.js"),
  web: inCheckout("apps/web/.next/standalone/apps/web/server.js"),
  migrations: inCheckout("prisma/migrations"),
  demoAgent: inCheckout("packages/demo/dist/agent.js"),
  demoProject: inCheckout("packages/demo/project"),
};

export function requireBuild(): void {
  const missing = [layout.worker, layout.web].find((path) => !existsSync(path));
  if (missing) throw new UsageError(`${missing} is missing. Run \`npm run build\`.`);
}
