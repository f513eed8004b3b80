import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { root } from "./run.js";

const manifestOf = (folder) => JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));

it("builds nothing when npm prepares the checkout itself, as `npm ci` does", () => {
  const npm = spawnSync("npm", ["run", "prepare", "--silent"], { cwd: root, encoding: "utf8" });
  expect(npm).toMatchObject({ status: 0, stdout: "", stderr: "" });
});

it("gives the package the versions that its workspaces were built and tested with", () => {
  const { dependencies, peerDependencies, peerDependenciesMeta } = manifestOf(".");
  const users = ["apps/worker", "packages/supervisor", "packages/github-sim", "packages/syntax"].map(
    manifestOf,
  );
  expect(Object.assign({}, ...users.map((user) => user.dependencies))).toMatchObject(dependencies);
  expect(manifestOf("packages/playbook")).toMatchObject({ peerDependencies, peerDependenciesMeta });
});
