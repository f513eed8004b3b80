import { expect, it } from "vitest";
import { judgeRoom } from "./space";

it.each([
  [500_000, 1100, 1e6, undefined],
  [500_000, 900, 1e6, "low"],
  [500_000, 20, 1e6, "full"],
  [2000, 150, 1e6, undefined],
  [300, 50, 1e6, "low"],
  [500_000, 90_000, 3, "full"],
])("a disk of %i MB with room for %i MB and %i files is %s", (blocks, bavail, ffree, level) => {
  expect(judgeRoom({ bsize: 2 ** 20, blocks, bavail, files: 1e7, ffree })?.level).toBe(level);
});

it("does not take a file system that counts no files for full", () => {
  expect(judgeRoom({ bsize: 2 ** 20, blocks: 9000, bavail: 5000, files: 0, ffree: 0 })).toBeNull();
});
