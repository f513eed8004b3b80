import { createHmac, timingSafeEqual } from "node:crypto";
import { BadSignature, Refused, type WebhookReader } from "@checkweigh/engine";
import { z } from "zod";
import { changesOf, Payload } from "./changes";

const EVENT_HEADER = "x-gitea-event";

/** `currentSecret` is asked at each delivery, since set-up may save one at any time. */
export function giteaWebhooks(currentSecret: () => string | undefined): WebhookReader {
  return {
    // Gitea states no limit of its own.
    maxBytes: 25 * 2 ** 20,
    eventHeader: EVENT_HEADER,
    read(headers, rawBody) {
      const secret = currentSecret();
      if (!secret)
        throw new BadSignature("Webhooks are off: give their secret in set-up, or as GITEA_WEBHOOK_SECRET.");
      const json = payloadIn(Buffer.from(rawBody));
      const given = Buffer.from(headers.get("x-gitea-signature") ?? "", "hex");
      const expected = createHmac("sha256", secret).update(json).digest();
      if (given.length !== expected.length || !timingSafeEqual(given, expected))
        throw new BadSignature(
          "The signature does not match. Give the webhook the secret that Checkweigh has.",
        );

      const payload = parse(json);
      const changes = changesOf(headers.get(EVENT_HEADER) ?? "", payload);
      const repo = payload.repository?.full_name;
      return repo && changes.length > 0 ? [{ repo, changes }] : [];
    },
  };
}

/** Of a form-encoded delivery, Gitea signs the JSON inside and not the body. */
function payloadIn(body: Buffer): Buffer {
  const isForm = body.subarray(0, 8).toString() === "payload=";
  return isForm ? Buffer.from(new URLSearchParams(body.toString()).get("payload") ?? "") : body;
}

function parse(json: Buffer): Payload {
  try {
    return Payload.parse(JSON.parse(json.toString()));
  } catch (error) {
    const fault = error instanceof z.ZodError ? z.prettifyError(error) : "It is not JSON.";
    throw new Refused(`This is not what Gitea's webhooks send. ${fault}`);
  }
}
