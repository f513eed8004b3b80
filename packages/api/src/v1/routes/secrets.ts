import { z } from "zod";
import { SecretValue } from "../../router/inputs";
import { ApiError } from "../http/errors";
import { route } from "../http/route";
import { connectedRepo, RepoPath } from "./names";

const SecretPath = RepoPath.extend({ name: z.string().max(128) });
const Names = z.object({ names: z.array(z.string()) });

export const secretRoutes = [
  route({
    name: "listSecrets",
    method: "GET",
    path: "/repos/{owner}/{repo}/secrets",
    role: "admin",
    summary: "The names of a repository's secrets; no route returns a value",
    params: RepoPath,
    output: Names,
    async handle(call, { params }) {
      return {
        names: await call.store.secretNames(await connectedRepo(call, `${params.owner}/${params.repo}`)),
      };
    },
  }),
  route({
    name: "setSecret",
    method: "PUT",
    path: "/repos/{owner}/{repo}/secrets/{name}",
    role: "admin",
    summary: "Set a secret for set-up scripts",
    params: SecretPath,
    body: z.strictObject({ value: SecretValue }),
    audited: ({ owner, repo, name }) => ({
      kind: "secrets",
      text: `Set the secret ${name} of ${owner}/${repo}`,
    }),
    output: Names,
    async handle(call, { params, body }) {
      const repo = await connectedRepo(call, `${params.owner}/${params.repo}`);
      await call.operations.setSecret(call.actor, repo, params.name, body.value);
      return { names: await call.store.secretNames(repo) };
    },
  }),
  route({
    name: "removeSecret",
    method: "DELETE",
    path: "/repos/{owner}/{repo}/secrets/{name}",
    role: "admin",
    summary: "Remove a secret",
    params: SecretPath,
    audited: ({ owner, repo, name }) => ({
      kind: "secrets",
      text: `Removed the secret ${name} of ${owner}/${repo}`,
    }),
    output: Names,
    async handle(call, { params }) {
      const repo = await connectedRepo(call, `${params.owner}/${params.repo}`);
      const names = await call.store.secretNames(repo);
      if (!names.includes(params.name)) {
        throw new ApiError(
          "notFound",
          `${repo} has no secret ${params.name}. It has: ${names.join(", ") || "none"}.`,
        );
      }
      await call.operations.setSecret(call.actor, repo, params.name, null);
      return { names: names.filter((name) => name !== params.name) };
    },
  }),
];
