import { expect } from "@playwright/test";
import { withoutGitea } from "../gitea/server";
import { PATIENCE_MS, Project } from "./gitea/project";
import { withSite } from "./gitea/site";
import { STORIES } from "./gitea/stories";
import { STRANGERS } from "./gitea/strangers";
import { test } from "./stack";

test.skip(withoutGitea !== null, withoutGitea ?? "");

// They are steps of one test, since the tests of a file take turns and these spend much of their time waiting.
test("stories on a real Gitea, each in a repository of its own", async () => {
  test.setTimeout(PATIENCE_MS);
  const stories = [...STORIES, ...STRANGERS];
  await withSite(stories, stories.length, async (site) => {
    const failures: Record<string, string> = {};
    await Promise.all(
      stories.map(({ title, repo, tell }) =>
        test
          .step(title, () => tell(new Project(site, repo)))
          .catch((error: Error) => (failures[title] = error.stack ?? error.message)),
      ),
    );
    expect(failures).toEqual({});
    await expect.poll(() => site.stack.api("/inbox")).toEqual({ entries: [] });
  });
});
