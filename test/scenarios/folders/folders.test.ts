import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { Story } from "../../../packages/domain/test/story";

const foldersIn = (path) =>
  readdirSync(path, { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() ? [entry.name] : []))
    .sort();

for (const name of foldersIn(import.meta.dirname)) {
  it(name, () => {
    const story = new Story();
    for (const folder of foldersIn(join(import.meta.dirname, name))) {
      const {
        given = [],
        github = {},
        run,
        verdict,
        next,
      } = parse(readFileSync(join(import.meta.dirname, name, folder, "state.yml"), "utf8"));
      story.given(...given).shows(github);
      if (verdict) expect(story.verify(run), `${folder}: the verdict`).toMatchObject(verdict);
      expect(story.next(), `${folder}: what is next`).toMatchObject(next);
    }
  });
}
