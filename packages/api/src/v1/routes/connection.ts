import { AFTER_CONNECTING, consequencesOf } from "../../views/open-work";
import { refusalError } from "../http/errors";
import { route } from "../http/route";
import { Connected, Disconnected } from "../shapes/all";
import { knownRepo, RepoPath } from "./names";

export const connectionRoutes = [
  route({
    name: "disconnectRepo",
    method: "POST",
    path: "/repos/{owner}/{repo}/disconnect",
    role: "admin",
    summary: "End all work in a repository and delete its secrets; its history is kept",
    params: RepoPath,
    output: Disconnected,
    async handle(call, { params }) {
      const repo = await knownRepo(call, `${params.owner}/${params.repo}`);
      const work = await call.operations.disconnect(call.actor, repo);
      if ("refused" in work) throw refusalError(work);
      return { ...work, notes: consequencesOf(work) };
    },
  }),
  route({
    name: "connectRepo",
    method: "POST",
    path: "/repos/{owner}/{repo}/connect",
    role: "admin",
    summary: "Connect a repository, for the first time or again",
    params: RepoPath,
    output: Connected,
    async handle({ setup, actor }, { params }) {
      const { repo, was } = await setup.connect(actor, `${params.owner}/${params.repo}`);
      const notes = { new: [], connected: ["It was connected already."], disconnected: AFTER_CONNECTING };
      return { repo, notes: notes[was] };
    },
  }),
];
