import { writeFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { runAgent } from "./agent";

const { CHECKWEIGH_ROLE: role, CHECKWEIGH_ISSUE: issue = "", CHECKWEIGH_RESULT: resultFile } = process.env;

if (!role || !/^\d+$/.test(issue)) {
  console.error(
    "Set CHECKWEIGH_ROLE to a role and CHECKWEIGH_ISSUE to a number, and send the prompt on standard input.",
  );
  process.exit(2);
}

try {
  const result = await runAgent(
    { role, issue, prompt: await text(process.stdin), cwd: process.cwd() },
    console.log,
  );
  if (result && resultFile) await writeFile(resultFile, JSON.stringify(result));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
