// The tests' agent. It tells the test about its run, and does what the answer says.
import { spawnSync } from "node:child_process";
import { text } from "node:stream/consumers";

const body = JSON.stringify({
  role: process.env.CHECKWEIGH_ROLE,
  issue: Number(process.env.CHECKWEIGH_ISSUE),
  prompt: await text(process.stdin),
});
const response = await fetch(process.argv[2], { method: "POST", body });
process.exit(spawnSync("sh", ["-c", await response.text()], { stdio: "inherit" }).status ?? 1);
