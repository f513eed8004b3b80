import { readBody } from "@checkweigh/api";
import { Refused, type Desk } from "@checkweigh/engine";
import { BadSignature, MAX_WEBHOOK_BYTES, readWebhook } from "@checkweigh/github";

export function createWebhookHandler(
  desk: Pick<Desk, "notice">,
  secret: string | undefined,
): (request: Request) => Promise<Response> {
  return async (request) => {
    const rawBody = await readBody(request, MAX_WEBHOOK_BYTES);
    if (!rawBody) return Response.json({ message: "The webhook's body is over 25 MB." }, { status: 413 });
    try {
      for (const { repo, changes, previousName } of readWebhook({
        secret,
        headers: request.headers,
        rawBody,
      })) {
        await desk.notice(repo, changes, previousName);
      }
      return new Response(null, { status: 202 });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      return Response.json({ message: error.message }, { status: error instanceof BadSignature ? 401 : 400 });
    }
  };
}
