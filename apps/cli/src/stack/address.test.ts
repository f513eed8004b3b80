import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { chooseAddress } from "./address";

it("keeps a picked port while it is free, and refuses a named one that is busy", async () => {
  const dir = mkdtempSync(join(tmpdir(), "address-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const { port, url } = await chooseAddress(dir, "127.0.0.1", 0);
  expect((await chooseAddress(dir, "127.0.0.1", 0)).url).toBe(url);

  const other = createServer().listen(port, "127.0.0.1");
  onTestFinished(() => void other.close());
  await once(other, "listening");
  await expect(chooseAddress(dir, "127.0.0.1", port)).rejects.toThrow(
    `Port ${port} is busy. Stop what uses it`,
  );
  expect((await chooseAddress(dir, "127.0.0.1", 0)).port).not.toBe(port);
});
