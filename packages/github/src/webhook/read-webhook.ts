import { createHmac, timingSafeEqual } from "node:crypto";
import { BadSignature, Refused, type RepoChanges } from "@checkweigh/engine";
import { z } from "zod";
import { changesOf } from "./changes";
import { Payload } from "./payload";

/** GitHub sends nothing larger. */
export const MAX_WEBHOOK_BYTES = 25 * 1024 * 1024;

export interface Delivery {
  secret: string | null | undefined;
  headers: Headers;
  rawBody: string | Uint8Array;
}

/** Throws `BadSignature`, or `Refused` for a body that is not a webhook's. Events of no interest give nothing. */
export function readWebhook({ secret, headers, rawBody }: Delivery): RepoChanges[] {
  if (!secret) throw new BadSignature("Webhooks are off: set GITHUB_WEBHOOK_SECRET to the webhook's secret.");
  if (Buffer.byteLength(rawBody) > MAX_WEBHOOK_BYTES) throw new Refused("The webhook's body is over 25 MB.");
  const expected = Buffer.from(`sha256=${createHmac("sha256", secret).update(rawBody).digest("hex")}`);
  const given = Buffer.from(headers.get("x-hub-signature-256") ?? "");
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) {
    throw new BadSignature(
      "The signature does not match. Give the webhook the secret in GITHUB_WEBHOOK_SECRET.",
    );
  }
  return changesOf(headers.get("x-github-event") ?? "", parse(Buffer.from(rawBody).toString()));
}

function parse(body: string): Payload {
  // A repository's webhook is form-encoded unless its owner picks JSON.
  const json = body.startsWith("payload=") ? new URLSearchParams(body).get("payload") : body;
  try {
    return Payload.parse(JSON.parse(json ?? ""));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : "it is not JSON.";
    throw new Refused(`The webhook's body cannot be read: ${cause}`);
  }
}
