import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { run } from "./run.js";
import { announce, countSuite } from "./test-counts.js";
import { failuresIn } from "./test-failures.js";
import { reportsOf } from "./test-sets.js";

const commands = { quick: ["test"], long: ["run", "test:long", "--", "--check"] };

const counts = [];
const times = [];
for (const [set, args] of Object.entries(commands)) {
  const countsFile = join(reportsOf(set), "counts.json");
  rmSync(countsFile, { force: true });
  const startedAt = Date.now();
  const exitedWell = await run("npm", args, { env: { CHECKWEIGH_SKIP_NOTHING: "1" } });
  counts.push(countSuite(exitedWell, () => JSON.parse(readFileSync(countsFile, "utf8"))));
  times.push(`npm ${args.join(" ")} took ${Math.round((Date.now() - startedAt) / 1000)} s.`);
}
const failures = Object.keys(commands).flatMap((set) => failuresIn(reportsOf(set)));
console.log([...failures, ...times].join("\n"));
announce(counts);
