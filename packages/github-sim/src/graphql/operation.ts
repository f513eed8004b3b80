import {
  executeSync,
  getOperationAST,
  Kind,
  OperationTypeNode,
  type GraphQLError,
  type GraphQLFieldResolver,
} from "graphql";
import { z } from "zod";
import type { Caller } from "../accounts/authenticate";
import type { Incoming, Operation } from "../http/exchange";
import type { RateLimiter } from "../http/rate-limits";
import { jsonBody } from "../http/server";
import { Refusal } from "../state/refusal";
import { checkDocument, githubSchema } from "./documents";
import { issueNode } from "./issue";
import { mutationRoot } from "./mutations";
import { projectNode } from "./project";
import { queryRoot } from "./query";
import { repositoryNode } from "./repository";

const GraphqlRequest = z.object({
  query: z.string(),
  variables: z.record(z.string(), z.unknown()).nullish(),
  operationName: z.string().nullish(),
});
const ERROR_TYPES: Record<number, string> = {
  400: "MISSING_PAGINATION_BOUNDARIES",
  403: "FORBIDDEN",
  404: "NOT_FOUND",
  409: "STALE_DATA",
};

/** Scopes are checked before anything is read, so the whole query fails. */
const NO_PROJECT_SCOPE = {
  type: "INSUFFICIENT_SCOPES",
  message:
    "Your token has not been granted the required scopes to execute this query. The 'number' field requires one of the following scopes: ['read:project'], but your token has only been granted the: ['repo'] scopes.",
};

export async function graphqlOperation(
  incoming: Incoming,
  { login, lacks }: Caller,
  limiter: RateLimiter,
): Promise<Operation> {
  const body = GraphqlRequest.safeParse(jsonBody(incoming)).data;
  if (!body) throw new Refusal(400, "A query attribute must be specified and must be a string.");
  const { query, variables: variableValues, operationName } = body;
  const schema = await githubSchema();
  const checked = checkDocument(schema, query);
  const definition = "document" in checked ? getOperationAST(checked.document, operationName) : undefined;
  const fields =
    definition?.selectionSet.selections.flatMap((selection) =>
      selection.kind === Kind.FIELD ? selection.name.value : [],
    ) ?? [];
  const isWrite = definition?.operation === OperationTypeNode.MUTATION;
  const names = definition?.name ? [definition.name.value, ...fields] : fields;
  return {
    request: {
      method: "POST",
      path: "/graphql",
      query: {},
      route: `graphql ${(isWrite ? fields : names)[0] ?? "invalid"}`,
      login,
      body,
      isWrite,
      graphql: names,
    },
    quota: "graphql",
    perform: (scope) => {
      if ("errors" in checked) return { status: 200, body: { errors: checked.errors.map(formatError) } };
      if (lacks?.includes("projects") && /\bprojectItems\b/.test(query))
        return { status: 200, body: { errors: [NO_PROJECT_SCOPE] } };
      const graph = {
        ...scope,
        parents: { repository: repositoryNode, issue: issueNode, project: projectNode },
      };
      const rootValue = isWrite ? mutationRoot(graph) : queryRoot(graph, limiter);
      const { data, errors } = executeSync({
        schema,
        document: checked.document,
        rootValue,
        variableValues,
        operationName,
        fieldResolver,
      });
      return { status: 200, body: { data, errors: errors?.map(formatError) } };
    },
  };
}

/** A node is a plain object whose fields are values or functions of their arguments. */
const fieldResolver: GraphQLFieldResolver<Record<string, unknown>, unknown, Record<string, unknown>> = (
  source,
  args,
  _,
  { fieldName, parentType },
) => {
  if (fieldName === "clientMutationId") return source.clientMutationId;
  if (!(fieldName in source))
    throw new Error(
      `The simulator does not model ${parentType.name}.${fieldName}. Add it in packages/github-sim/src/graphql.`,
    );
  const value = source[fieldName];
  return typeof value === "function" ? value(withoutNulls(args)) : value;
};

/** GitHub treats an argument set to null as one left out. */
function withoutNulls(args: object): object {
  return Object.fromEntries(
    Object.entries(args).flatMap(([name, value]) =>
      value === null ? [] : [[name, name === "input" ? withoutNulls(value) : value]],
    ),
  );
}

function formatError(error: GraphQLError): object {
  const cause = error.originalError;
  return cause instanceof Refusal
    ? { ...error.toJSON(), type: ERROR_TYPES[cause.status] ?? "UNPROCESSABLE", message: cause.reason }
    : error.toJSON();
}
