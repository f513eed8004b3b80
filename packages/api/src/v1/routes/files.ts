import type { ShownDiff } from "@checkweigh/engine";
import { z } from "zod";
import { fileList } from "../../views/code-diff";
import { ApiError } from "../http/errors";
import { route, type Call } from "../http/route";
import { ChangedFiles } from "../shapes/all";

const StepPath = z.object({
  id: z
    .string()
    .max(500)
    .regex(/^[^\0]+$/, "must not hold a NUL character"),
});

async function diffOf({ store, operations }: Call, id: string): Promise<ShownDiff | null> {
  if (await store.step(id)) return operations.codeDiff(id);
  throw new ApiError("notFound", `No step has the id ${id}. An inbox entry names its own as \`step\`.`);
}

export const fileRoutes = [
  route({
    name: "listStepFiles",
    method: "GET",
    path: "/steps/{id}/files",
    role: "viewer",
    summary: "Every file that a step's code changes, as it would merge, with totals",
    params: StepPath,
    output: ChangedFiles,
    handle: async (call, { params }) => fileList(await diffOf(call, params.id)),
  }),
  route({
    name: "getStepFileDiff",
    method: "GET",
    path: "/steps/{id}/files/{number}/diff",
    role: "viewer",
    summary: "The whole diff of one of those files, as unified hunks",
    params: StepPath.extend({ number: z.coerce.number().int().min(1) }),
    produces: "text/plain",
    output: z.string(),
    async handle(call, { params: { id, number } }) {
      const hunks = await (await diffOf(call, id))?.hunksOf(number - 1);
      if (!hunks) throw new ApiError("notFound", `Step ${id} has no file number ${number}.`);
      return new Response(new Uint8Array(hunks), {
        headers: { "content-type": "text/plain; charset=utf-8" },
      });
    },
  }),
];
