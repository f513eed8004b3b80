import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openShop, SHOP, tempDir, type Shop } from "../testing/shop";

const FILTER = ["-c", "filter.lfs.process=git-lfs filter-process", "-c", "filter.lfs.required=true"];
const ATTRIBUTES = { ".gitattributes": "*.wav filter=lfs -text\n" };

/** A clone with one commit, not yet pushed, that adds `beep.wav`. */
async function withSound({ clone }: Shop, token?: string) {
  const git = await clone(token);
  const folder = await git("rev-parse", "--show-toplevel");
  await git("lfs", "install", "--local");
  writeFileSync(join(folder, "beep.wav"), "beep");
  await git("add", ".");
  await git("commit", "-m", "Add a sound");
  return { git, folder };
}

it("takes an object from git-lfs, and gives it to a fresh clone", async () => {
  const shop = await openShop({ files: ATTRIBUTES });
  const { git } = await withSound(shop);
  await git("push");
  expect(shop.sim.readFile(SHOP, "beep.wav")).toContain("oid sha256:");

  const fresh = tempDir();
  await git(...FILTER, "clone", shop.sim.cloneUrl(SHOP), fresh);
  expect(readFileSync(join(fresh, "beep.wav"), "utf8")).toBe("beep");
});

it("refuses a stranger, a reader's upload, and content that is not the object's", async () => {
  const shop = await openShop({ files: ATTRIBUTES });
  const { git } = await withSound(shop, shop.sim.addUser("reviewer", "read"));
  await expect(git("lfs", "push", "origin", "main")).rejects.toThrow("denied to reviewer");

  const oid = createHash("sha256").update("beep").digest("hex");
  const url = `${shop.sim.url}/${SHOP}.git/info/lfs/objects/${oid}`;
  const headers = { authorization: `Bearer ${shop.sim.token}` };
  expect((await fetch(url, { method: "PUT", body: "beep" })).status).toBe(401);
  expect((await fetch(url, { method: "PUT", body: "boop", headers })).status).toBe(422);
  expect((await fetch(url, { headers })).status).toBe(404);
});

it("copies a repository's objects, and runs CI on their contents and on submodules", async () => {
  const shop = await openShop({ files: ATTRIBUTES });
  const { git, folder } = await withSound(shop);
  shop.sim.createRepo({ name: "acme/sounds", from: folder });
  await git("update-index", "--add", "--cacheinfo", `160000,${await git("rev-parse", "HEAD")},sounds`);
  await git("commit", "-m", "Add a submodule");
  shop.sim.createRepo({
    name: "acme/copy",
    from: folder,
    files: {
      ".gitmodules": '[submodule "sounds"]\npath = sounds\nurl = ../sounds\n',
      ".checkweigh.yml":
        'setup: [git submodule update --init]\ntests: [test "$(cat beep.wav sounds/beep.wav)" = beepbeep]',
    },
  });
  await shop.sim.idle();
  const { body } = await shop.sim.as().rest("GET", "/repos/acme/copy/commits/main/check-runs");
  expect(body.check_runs).toMatchObject([{ name: "tests", conclusion: "success" }]);
});
