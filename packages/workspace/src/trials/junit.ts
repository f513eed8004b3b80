import { setImmediate } from "node:timers/promises";
import type { TestCase } from "@checkweigh/domain";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { SaxesParser } from "saxes";

/** Other work gets the thread after each. */
const CHUNK = 64 * 1024;

const STATUSES = new Map<string, TestCase["status"]>([
  ["failure", "failed"],
  ["error", "failed"],
  ["skipped", "skipped"],
]);

/** Throws if it is no whole JUnit report. Entities that the file defines are not expanded. */
export async function readJunit(bytes: Uint8Array): Promise<TestCase[]> {
  // Test runners copy colour codes into their reports, though XML forbids them.
  const text = legacyHookDecode(bytes, "utf-8")
    .replace(/[^\P{Cc}\t\n\r]/gu, "")
    .trim();
  const cases: TestCase[] = [];
  let open: TestCase | null = null;
  let root: string | undefined;
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => {
    root ??= name;
    if (name === "testcase") {
      open = { name: attributes.name ?? "", group: attributes.classname ?? "", status: "passed" };
      cases.push(open);
    } else if (open && open.status !== "skipped") open.status = STATUSES.get(name) ?? open.status;
  });
  parser.on("closetag", ({ name }) => {
    if (name === "testcase") open = null;
  });
  for (let start = 0; start < text.length; start += CHUNK) {
    parser.write(text.slice(start, start + CHUNK));
    await setImmediate();
  }
  parser.close();
  if (root !== "testsuites" && root !== "testsuite") throw new Error("it holds no <testsuite>");
  return cases;
}
