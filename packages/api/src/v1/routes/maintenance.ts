import { z } from "zod";
import { readLines } from "../http/body";
import { ApiError } from "../http/errors";
import { route } from "../http/route";
import { streamed } from "../http/stream";
import { ItemPath, startedItem } from "./names";

const JSON_LINES = "application/x-ndjson";
const CHUNK_LENGTH = 64 * 1024;

/** For each kind of item that something on the forge starts. */
const PREVENTION: Record<string, string> = {
  issue: "First close it, or remove its ready label and any /lfg comment.",
  discussion: "First delete its /research and /plan comments, or wait until they are a week old.",
};

export const maintenanceRoutes = [
  route({
    name: "rebuild",
    method: "POST",
    path: "/rebuild",
    role: "admin",
    summary: "Make every projection again from the events",
    audited: () => ({ kind: "data", text: "Rebuilt the projections" }),
    output: z.object({ events: z.int() }),
    handle: async ({ store }) => ({ events: await store.rebuild() }),
  }),
  route({
    name: "exportLog",
    method: "GET",
    path: "/export",
    role: "admin",
    summary: "Every event and blob, as JSON Lines",
    audited: () => ({ kind: "data", text: "Exported the event log" }),
    produces: JSON_LINES,
    output: z.looseObject({ kind: z.string(), hash: z.string() }),
    handle: async ({ store }) => streamed(JSON_LINES, () => inChunks(store.exportLog())),
  }),
  route({
    name: "importLog",
    method: "POST",
    path: "/import",
    role: "admin",
    summary: "Load an export into a server with no items, whole or not at all",
    audited: () => ({ kind: "data", text: "Imported an event log" }),
    consumes: JSON_LINES,
    output: z.object({ events: z.int(), blobs: z.int() }),
    handle: ({ store, request }) => store.importLog(readLines(request)),
  }),
  route({
    name: "deleteItem",
    method: "DELETE",
    path: "/items/{owner}/{repo}/{number}",
    role: "admin",
    summary: "Delete a finished item's events, patches and transcripts",
    params: ItemPath,
    audited: ({ owner, repo, number }) => ({ kind: "data", text: `Deleted ${owner}/${repo}#${number}` }),
    output: z.object({ deleted: z.string() }),
    async handle(call, { params }) {
      const { id, kind, repo, number, outcome } = await startedItem(call, params);
      if (outcome === null)
        throw new ApiError(
          "refused",
          `${repo}#${number} is unfinished. Abandon it first, or wait until it ends.`,
        );
      if (PREVENTION[kind] && (await call.operations.wouldStartAgain(id)))
        throw new ApiError(
          "refused",
          `${repo}#${number} would start again, with a fresh budget. ${PREVENTION[kind]}`,
        );
      await call.store.deleteItem(id);
      return { deleted: id };
    },
  }),
];

async function* inChunks(lines: AsyncIterable<string>): AsyncGenerator<string> {
  let chunk = "";
  for await (const line of lines) {
    chunk += `${line}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}
