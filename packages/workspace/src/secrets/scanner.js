// The scanner's thread. Node loads this file as it is, from the sources and from beside the worker's bundle alike.
import { extname } from "node:path";
import { parentPort } from "node:worker_threads";
import { lintSource } from "@secretlint/core";
import { secretLintProfiler } from "@secretlint/profiler";
import { rules as recommended } from "@secretlint/secretlint-rule-preset-recommend";

// The profiler keeps every mark for the life of the thread, and searches them all at each new one.
secretLintProfiler.mark = () => undefined;

// The rule left out obeys `secretlint-disable` comments, which an agent could write.
const rules = recommended
  .filter(({ meta }) => !meta.id.endsWith("-filter-comments"))
  .map((rule) => ({ id: rule.meta.id, rule }));

/**
 * @param {import("./thread").Text} text
 * @returns {Promise<import("./thread").Match[]>}
 */
async function scan({ path, content }) {
  // Given `.p12`, one rule would open that path on this machine.
  const source = { filePath: path, content, ext: extname(path).replace(".p12", ""), contentType: "text" };
  const { messages } = await lintSource({ source, options: { config: { rules }, noPhysicFilePath: true } });
  return messages.map(({ ruleId, range }) => ({
    rule: ruleId.replace("@secretlint/secretlint-rule-", ""),
    offset: range[0],
  }));
}

parentPort.on("message", async (texts) => {
  const matches = [];
  for (const text of texts) matches.push(await scan(text));
  parentPort.postMessage(matches);
});
parentPort.postMessage("ready");
