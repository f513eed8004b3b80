import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { issueId } from "@checkweigh/domain";
import { createRunners } from "@checkweigh/runners";
import { findPostgres } from "@checkweigh/supervisor";
import { expect, it } from "vitest";
import { createWorld, REPO } from "./world/world";

const asUser = process.getuid?.() === 0 ? "unshare -U" : "";
const ask = (sql) => `psql "$DATABASE_URL" -qAt -c "${sql}"`;

// Each agent waits for the other two, so all three databases are up at once. A shared one would refuse the second table.
const AGENT = `set -e
[ "$CHECKWEIGH_ROLE" = implement ] || exit 0
${ask("create table seen as select $CHECKWEIGH_ISSUE as issue")}
mkdir -p "$npm_config_cache/arrived/$CHECKWEIGH_ISSUE"
until [ "$(ls "$npm_config_cache/arrived" | wc -l)" = 3 ]; do sleep 0.1; done
${ask("select issue from seen")} > "issue-$CHECKWEIGH_ISSUE.txt"`;

it.runIf(process.platform === "linux")(
  "merges three issues at once in a project whose tests need Postgres, each with a fresh one on the same port",
  { timeout: 240_000 },
  async () => {
    const PATH = `${await findPostgres()}:${process.env.PATH}`;
    const world = await createWorld({
      policy: {
        risk: { merge: "low" },
        network: { allow: [] },
        env: { DATABASE_URL: "postgres://app@127.0.0.1/postgres" },
        services: [
          {
            run: `${asUser} initdb -D "$TMPDIR/db" -U app -A trust -N && ${asUser} postgres -D "$TMPDIR/db" -k ""`,
            ready: "pg_isready -h 127.0.0.1",
          },
        ],
        tests: [ask("create table seen ()")],
      },
      runners: (dir) =>
        createRunners({
          definitions: { claude: { kind: "command", command: AGENT, concurrency: 3, env: {}, passEnv: [] } },
          stateDir: join(dir, "runners"),
          sandbox: true,
          hiddenPaths: [dir],
          env: { PATH, HOME: join(dir, "home") },
        }),
    });
    const issues = [await world.file(), await world.file(), await world.file()];
    // `settle` works in rounds, and would hold a queued issue back until the first agent had ended.
    await world.loop.sweep(REPO);
    const hasRun = async (issue) => (await world.trail(issue)).includes("implement: verified");
    await Promise.all(
      issues.map(async (issue) => {
        for (; !(await hasRun(issue)); await sleep(100)) await world.driver.drive(issueId(REPO, issue));
      }),
    );
    await world.settle();

    expect(await world.inbox()).toEqual([]);
    expect(issues.map((issue) => world.sim.readFile(REPO, `issue-${issue}.txt`, "main"))).toEqual([
      "1\n",
      "2\n",
      "3\n",
    ]);
  },
);
