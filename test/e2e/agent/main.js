// The tests' agent. It tells the test about its run, and does what the answer says.
// Usage: main.js URL [plain]. With `plain` it asks through the sandbox's proxy.
import { spawnSync } from "node:child_process";
import { text } from "node:stream/consumers";
import { ask } from "./ask.js";

const [url, how = "direct"] = process.argv.slice(2);
const body = JSON.stringify({
  role: process.env.CHECKWEIGH_ROLE,
  issue: Number(process.env.CHECKWEIGH_ISSUE),
  prompt: await text(process.stdin),
});
const script = await text(await ask(how, new URL(url).host, body));
process.exit(spawnSync("sh", ["-c", script], { stdio: "inherit" }).status ?? 1);
