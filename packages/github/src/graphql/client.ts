import { Refused, Unavailable } from "@checkweigh/engine";
import { z } from "zod";
import { answeredAt, jsonOf, shaped, type Reply } from "../http/reply";
import type { RepoClient } from "../http/repo-client";
import { mutation, mutations, MUTATIONS, payloadOf, type MutationName, type Payload } from "./mutations";
import { pageOf, type Page } from "./nodes";
import { nextPage } from "./queries";
import type { Connection, Feature, Lacking } from "./selections";

const GraphError = z.object({
  type: z.string().optional(),
  message: z.string(),
  path: z.array(z.union([z.string(), z.number()])).optional(),
});
type GraphError = z.infer<typeof GraphError>;

const Fields = z.record(z.string(), z.unknown());

function resultOf<Data>(reply: Reply, data: z.ZodType<Data>): { data?: Data | null; errors?: GraphError[] } {
  return jsonOf(reply, z.object({ data: data.nullish(), errors: z.array(GraphError).optional() }));
}

const InRepository = z.object({ repository: Fields.nullable(), viewer: z.object({ login: z.string() }) });
const InNode = z.object({ node: Fields.nullable() });

export interface Answer<T> {
  repository: T;
  viewer: string;
  /** Some of the checks in this answer were withheld. */
  checksHidden(under: (string | number)[]): boolean;
  at: number;
}

/** The target of a mutation does not exist. */
export class NotFound extends Refused {}

/** Fields that a credential may be denied without spoiling the rest of the answer. */
const OPTIONAL_FIELDS = new Set<string | number>([
  "statusCheckRollup",
  "checkSuites",
  "workflowRun",
  "app",
  "branchProtectionRule",
  "refUpdateRule",
  "mergeQueue",
  "requestedReviewer",
  "parent",
]);
const OPTIONAL_NODES = new Set<string | number | undefined>(["blockedBy", "subIssues"]);

const FEATURE_FIELDS: [Feature, RegExp][] = [
  ["subIssues", /field ['"](subIssues|parent)['"]/i],
  ["blockedBy", /field ['"]blockedBy['"]/i],
  ["teams", /['"]combinedSlug['"] field requires/i],
  ["projects", /field requires one of the following scopes: \[['"]read:project/i],
];

export class GraphClient {
  private readonly refused = new Set<Feature>();

  constructor(private readonly client: RepoClient) {}

  get lacking(): Lacking {
    return this.refused;
  }

  /**
   * `shape` is that of the answer's `repository`. Something named in the query and not found reads as null. A field
   * that is left out fails the shape, so it cannot pass for an issue that is gone or a policy that is not there.
   */
  async query<T>(
    build: (lacking: Lacking) => string,
    shape: z.ZodType<T>,
    variables: object = {},
  ): Promise<Answer<T>> {
    for (let checkedAccess = false; ;) {
      const [owner, name] = this.client.name.split("/");
      const lackedBefore = this.refused.size;
      const body = { query: build(this.refused), variables: { owner, name, ...variables } };
      const reply = await this.client.graphql(body, true);
      const { data, errors = [] } = resultOf(reply, InRepository);

      if (!data?.repository) {
        this.noteLacking(errors);
        if (this.refused.size > lackedBefore) continue;
        if (checkedAccess || !errors.some(({ path }) => path?.join() === "repository")) {
          throw readFailure(errors);
        }
        // Throws `AccessLost`, or else has found a new name or renewed the token.
        await this.client.summary();
        checkedAccess = true;
        continue;
      }
      const fatal = errors.filter((error) => !isTolerable(error));
      if (fatal.length > 0) throw readFailure(fatal);
      return {
        repository: shaped(reply, data.repository, shape),
        viewer: data.viewer.login,
        checksHidden: (under) => errors.some((error) => hidesChecks(error, under)),
        at: answeredAt(reply),
      };
    }
  }

  /** The nodes of `first` and of every page after it. */
  async all<T>(ownerId: string, connection: Connection<T>, first: Page<T>): Promise<T[]> {
    return drain(first, async (after) => {
      const body = { query: nextPage(connection), variables: { id: ownerId, after } };
      const reply = await this.client.graphql(body, true);
      const { data, errors = [] } = resultOf(reply, InNode);
      const page = data?.node?.[connection.field];
      if (page && errors.every((error) => isTolerable(error)))
        return shaped(reply, page, pageOf(connection.shape));
      throw new Unavailable(`GitHub did not give the next page of ${connection.field}: ${wordsOf(errors)}.`);
    });
  }

  async mutate<Name extends MutationName>(name: Name, input: object): Promise<Payload<Name>> {
    const reply = await this.client.graphql({ query: mutation(name), variables: { input } }, false);
    return this.payloadIn(reply, name);
  }

  /** One request, which GitHub counts as one write. If it throws, some of the mutations may have been made. */
  async mutateSeveral(inputs: Partial<Record<MutationName, object>>): Promise<void> {
    const names = Object.keys(inputs) as MutationName[];
    const reply = await this.client.graphql({ query: mutations(names), variables: inputs }, false);
    for (const name of names) await this.payloadIn(reply, name);
  }

  private async payloadIn<Name extends MutationName>(reply: Reply, name: Name): Promise<Payload<Name>> {
    const { data, errors = [] } = resultOf(reply, z.record(z.string(), Fields.nullable()));
    const payload = data?.[name];
    if (payload && errors.length === 0) {
      const parsed = payloadOf(name).safeParse(payload);
      if (parsed.success) return parsed.data as Payload<Name>;
    }

    if (isTransient(errors)) throw new Unavailable(`GitHub could not finish ${name}: ${wordsOf(errors)}.`);
    const refusal = `GitHub refused ${name}: ${wordsOf(errors)}.`;
    if (errors.some(({ type }) => type === "NOT_FOUND")) {
      await this.client.summary();
      throw new NotFound(refusal);
    }
    if (!errors.some(isDenial)) throw new Refused(refusal);
    this.client.auth.discard(await this.client.auth.bearer());
    throw new Refused(`${refusal} The credential needs write permission for ${MUTATIONS[name].needs}.`);
  }

  private noteLacking(errors: GraphError[]): void {
    for (const [feature, pattern] of FEATURE_FIELDS) {
      if (errors.some(({ message }) => pattern.test(message))) this.refused.add(feature);
    }
  }
}

export async function drain<T>(
  first: Page<T>,
  next: (after: string | null) => Promise<Page<T>>,
): Promise<T[]> {
  const all = nodesOf(first);
  for (let page = first; page.pageInfo.hasNextPage;) {
    page = await next(page.pageInfo.endCursor);
    all.push(...nodesOf(page));
  }
  return all;
}

/** A node is null where the credential may not see it. */
export function nodesOf<T>(list: { nodes: (T | null)[] | null } | null | undefined): T[] {
  return list?.nodes?.filter((node) => node !== null) ?? [];
}

function isDenial({ type }: GraphError): boolean {
  return type === "FORBIDDEN" || type === "INSUFFICIENT_SCOPES";
}

function isTolerable(error: GraphError): boolean {
  const path = error.path ?? [];
  // GitHub may fail to list a huge pull request's files, and nothing depends on having them.
  if (error.type === "NOT_FOUND" || path.includes("files")) return true;
  return isDenial(error) && (path.some((key) => OPTIONAL_FIELDS.has(key)) || OPTIONAL_NODES.has(path.at(-3)));
}

function hidesChecks({ path = [] }: GraphError, under: (string | number)[]): boolean {
  const isUnder = under.every((key, index) => path[index + 1] === key);
  return (
    isUnder &&
    ["statusCheckRollup", "checkSuites"].some((field) => path.includes(field)) &&
    !["workflowRun", "app"].some((field) => path.includes(field))
  );
}

function isTransient(errors: GraphError[]): boolean {
  const transient = /something went wrong|timeout|timed out|INTERNAL|SERVICE_UNAVAILABLE/i;
  return errors.length === 0 || errors.some(({ type, message }) => transient.test(type ?? message));
}

function wordsOf(errors: GraphError[]): string {
  const messages = new Set(errors.map(({ message }) => message.trim().replace(/\.$/, "")));
  return [...messages].slice(0, 3).join("; ") || "no reason given";
}

const READ_PERMISSIONS: [RegExp, string][] = [
  [/project/i, "organization_projects"],
  [/discussion/i, "discussions"],
  [/^repository,(ref|defaultBranchRef|policy|workflows)|commit/i, "contents"],
  [/pullRequest/, "pull_requests"],
  [/issue/, "issues"],
];

function readFailure(errors: GraphError[]): Error {
  if (isTransient(errors)) return new Unavailable(`GitHub could not answer a query: ${wordsOf(errors)}.`);
  const denied = errors.find(isDenial)?.path?.join() ?? "";
  const permission = READ_PERMISSIONS.find(([pattern]) => pattern.test(denied))?.[1];
  const advice = permission ? ` The credential needs read permission for ${permission}.` : "";
  return new Refused(`GitHub refused a query: ${wordsOf(errors)}.${advice}`);
}
