import { readBody } from "@checkweigh/api";
import type { Instant } from "@checkweigh/domain";
import { BadSignature, Refused, type Operations, type WebhookReader } from "@checkweigh/engine";

export interface Webhooks {
  handle(request: Request): Promise<Response>;
  /** When this process refused a delivery for its signature, if it has accepted none since. */
  badSignatureAt(): Instant | null;
}

export function createWebhooks(operations: Pick<Operations, "notice">, reader: WebhookReader): Webhooks {
  let badSignatureAt: Instant | null = null;

  async function handle(request: Request): Promise<Response> {
    const { headers } = request;
    const rawBody = await readBody(request, reader.maxBytes);
    if (!rawBody) {
      const message = `The webhook's body is over ${reader.maxBytes / 2 ** 20} MB.`;
      return Response.json({ message }, { status: 413 });
    }
    try {
      const delivered = reader.read(headers, rawBody);
      badSignatureAt = null;
      for (const { repo, changes, previousName } of delivered)
        await operations.notice(repo, changes, previousName);
      return new Response(null, { status: 202 });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      // A stray request from a crawler is no sign of a broken webhook.
      if (error instanceof BadSignature && headers.has(reader.eventHeader))
        badSignatureAt = new Date().toISOString();
      return Response.json({ message: error.message }, { status: error instanceof BadSignature ? 401 : 400 });
    }
  }

  return { handle, badSignatureAt: () => badSignatureAt };
}
