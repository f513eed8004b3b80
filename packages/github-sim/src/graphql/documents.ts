import {
  buildClientSchema,
  GraphQLError,
  parse,
  validate,
  type DocumentNode,
  type GraphQLSchema,
  type IntrospectionQuery,
} from "graphql";
import { Memo } from "../state/memo";

export type Checked = { document: DocumentNode } | { errors: readonly GraphQLError[] };

let loading: Promise<GraphQLSchema> | undefined;
const documents = new Memo<Checked>();

/** GitHub's published schema. It is megabytes, so it is loaded at the first query. */
export function githubSchema(): Promise<GraphQLSchema> {
  loading ??= import("@octokit/graphql-schema").then(({ schema }) =>
    buildClientSchema(schema.json as IntrospectionQuery, { assumeValid: true }),
  );
  return loading;
}

export function checkDocument(schema: GraphQLSchema, query: string): Checked {
  return documents.get(query, () => {
    try {
      const document = parse(query);
      const errors = validate(schema, document);
      return errors.length > 0 ? { errors } : { document };
    } catch (error) {
      if (error instanceof GraphQLError) return { errors: [error] };
      throw error;
    }
  });
}
