import { expect, it } from "vitest";
import { Project } from "../testing/project";

const lines = (count) => Array.from({ length: count }, (_, index) => `line ${index}\n`).join("");

it("names a change by its lines, wherever the base has moved them", async () => {
  const project = new Project({ "list.txt": lines(20), "logo.bin": "\0one" });
  const { base, repo } = project;
  const digestOf = async (...sides) => (await repo.compare(...sides)).diff.digest;
  const head = project.commit("work", base, { "list.txt": `${lines(20)}ours\n` });
  const moved = project.commit("main", base, { "list.txt": `theirs\n${lines(20)}` });
  expect(await digestOf(moved, head)).toBe(await digestOf(base, head));

  const others = [
    { "list.txt": `${lines(20)}ours \n` },
    { "list.txt": `${lines(20)}ours` },
    { "list.txt": `${lines(20)}ours\n`, "logo.bin": "\0two" },
    { "list.txt": `${lines(20)}ours\n`, "logo.bin": "\0six" },
  ].map((files) => project.commit("other", base, files));
  const digests = await Promise.all([head, ...others].map((sha) => digestOf(base, sha)));
  expect(new Set(digests).size).toBe(5);
});

it("counts the commits that a force-push removed and a branch still holds", async () => {
  const project = new Project();
  const { base, repo } = project;
  const first = project.commit("main", base, { "leak.txt": "1\n" });
  const second = project.commit("main", first, { "leak.txt": "2\n" });
  const [onFirst, onSecond] = [first, second].map((sha) =>
    project.commit(sha.slice(0, 7), sha, { "b.txt": "b\n" }),
  );
  const rewritten = project.commit("main", base, { "c.txt": "c\n" });
  const rebased = project.commit("rebased", rewritten, { "b.txt": "b\n" });

  expect(await repo.countRemoved(second, [onFirst], [first])).toBe(0);
  expect(await repo.countRemoved(rewritten, [onSecond], [second])).toBe(2);
  expect(await repo.countRemoved(rewritten, [onFirst], [second])).toBe(1);
  expect(await repo.countRemoved(rewritten, [rebased], [second, "f".repeat(40)])).toBe(0);
});
