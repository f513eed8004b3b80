import { renameSync, symlinkSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it } from "vitest";
import { createSite } from "../../fixtures/site.js";
import { inPinnedFolder, LinkedFolder } from "./pinned-folder";

let site, file;
beforeEach(() => {
  site = createSite();
  file = site.write("data/own/note", "own");
  site.write("data/elsewhere/note", "private");
});
afterEach(() => site.remove());

function swap() {
  renameSync(join(site.data, "own"), join(site.data, "moved"));
  symlinkSync(join(site.data, "elsewhere"), join(site.data, "own"));
}

it("refuses a folder that has been swapped for a link", async () => {
  swap();
  await expect(inPinnedFolder(file, readFile)).rejects.toThrow(LinkedFolder);
});

it.runIf(process.platform === "linux")("stays in the folder when it is swapped after the check", async () => {
  const text = await inPinnedFolder(file, (path) => {
    swap();
    return readFile(path, "utf8");
  });
  expect(text).toBe("own");
});
