import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { git } from "./project/checkout";
import { simulatedGitHub } from "./tutorial/forges";
import { followDemo, followOwnRepository } from "./tutorial/reader";

test.describe.configure({ mode: "serial" });

test("the tutorial's demo prints what the tutorial shows", () => followDemo());

test("the tutorial leads to a first merge, and to a second that a first rule allows", async () => {
  const forge = await simulatedGitHub();
  try {
    await followOwnRepository(forge);
    await git(forge.clone, "pull");
    const read = (path: string) => readFileSync(join(forge.clone, path), "utf8");
    expect(read("src/tip.js")).toContain("A tip cannot be negative.");
    expect(read("docs/usage.md")).toContain("## Rounding");
  } finally {
    await forge.close();
  }
});
