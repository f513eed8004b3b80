import { validate } from "@octokit/graphql-schema";
import { expect, it } from "vitest";
import { mutation, MUTATIONS } from "./mutations";
import * as queries from "./queries";
import * as select from "./selections";

const connections = Object.values(select).filter((value) => typeof value === "object");
const documents = [new Set(), new Set(["subIssues", "blockedBy", "teams"])].flatMap((lacking) => [
  queries.issueWithBranch(lacking, true),
  queries.issueWithoutBranch(lacking, false),
  queries.morePulls(lacking),
  queries.recentIssues(lacking),
  queries.blockers(lacking, [1, 2]),
  queries.nextPage(select.subIssues(lacking)),
]);
documents.push(
  queries.moreBranchNames(),
  queries.repository(),
  queries.viewer(),
  queries.recentPulls(),
  queries.discussion(),
  queries.body(),
  queries.linked(),
  queries.watchedPulls([1, 2]),
  queries.updatedDiscussions(),
  queries.projectField(),
  ...connections.map(queries.nextPage),
  ...Object.keys(MUTATIONS).map(mutation),
);

it.each(documents.map((document) => [document.match(/\w+ \w+/)[0], document]))(
  "%s is valid on GitHub's schema",
  (_name, document) => expect(validate(document).map(String)).toEqual([]),
);
