import { Refused } from "@checkweigh/engine";
import { expect, it } from "vitest";
import { openStore, REPO } from "../../test/sample-log";

it("keeps a secret encrypted, for one repository and one key", async () => {
  const { store, url } = await openStore();
  await store.setSecret(REPO, "NPM_TOKEN", "old");
  await store.setSecret(REPO, "NPM_TOKEN", "plain välue");

  expect(await store.secrets(REPO)).toEqual({ NPM_TOKEN: "plain välue" });
  expect(Buffer.from((await store.prisma.secret.findFirst()).sealed).includes("plain")).toBe(false);
  await expect((await openStore(url, "another key")).store.secrets(REPO)).rejects.toThrow(
    /NPM_TOKEN .* Set it again/,
  );
  await store.prisma.secret.updateMany({ data: { repo: "acme/site" } });
  await expect(store.secrets("acme/site")).rejects.toThrow(Refused);

  await store.setSecret("acme/site", "NPM_TOKEN", null);
  expect(await store.secretNames("acme/site")).toEqual([]);
  await expect(store.setSecret(REPO, "A=B", "x")).rejects.toThrow(Refused);
  await expect(store.setSecret(REPO, "A", "\0")).rejects.toThrow(Refused);
});

it("remembers where polling left off", async () => {
  const { store } = await openStore();
  for (const cursor of ["a", "b"]) await store.savePollCursor(REPO, cursor);
  expect([await store.pollCursor(REPO), await store.pollCursor("acme/site")]).toEqual(["b", null]);
});

it("remembers the first forge, for any key", async () => {
  const { store, url } = await openStore();
  expect(await store.servedForge()).toBeNull();
  const first = { kind: "gitea", url: "https://git.example", isFromBrowser: true };
  for (const forge of [first, { kind: "github", url: null, isFromBrowser: false }])
    await store.rememberForge(forge);
  expect(await (await openStore(url, "another key")).store.servedForge()).toEqual(first);
});
