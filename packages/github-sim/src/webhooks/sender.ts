import { createHmac, randomUUID } from "node:crypto";
import { Agent, request } from "node:http";
import type { Hub } from "../state/hub";
import type { Webhook } from "../state/records";
import { settingsOf } from "../state/scope";

export interface Delivery {
  id: string;
  event: string;
  body: string;
  /** The receiver's status, 0 if it gave none, or null until it is known. */
  status: number | null;
}

const TIMEOUT_MS = 10_000;
const KEPT_DELIVERIES = 500;

export function signature(secret: string, body: string): string {
  return `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
}

/** Sends each delivery once, several at a time. Like GitHub, it never retries. */
export class WebhookSender {
  readonly deliveries: Delivery[] = [];
  private readonly sending = new Set<Promise<void>>();
  private readonly agent = new Agent({ maxSockets: 4 });
  private readonly requests = new Set<{ destroy(): void }>();

  constructor(private readonly hub: Hub) {
    hub.onEffect((effect) => {
      if (effect.kind === "webhook")
        this.send({ id: randomUUID(), event: effect.event, body: effect.payload, status: null });
    });
  }

  get busy(): Promise<void>[] {
    return [...this.sending];
  }

  send(delivery: Delivery): void {
    const { webhook } = settingsOf(this.hub);
    if (!webhook) return;
    if (this.deliveries.push(delivery) > KEPT_DELIVERIES) this.deliveries.shift();
    const work = this.post(webhook, delivery).then((status) => {
      delivery.status = status;
      this.sending.delete(work);
    });
    this.sending.add(work);
  }

  stop(): void {
    for (const pending of this.requests) pending.destroy();
    this.agent.destroy();
  }

  private post({ url, secret }: Webhook, { id, event, body }: Delivery): Promise<number> {
    const headers = {
      "content-type": "application/json",
      "user-agent": "GitHub-Hookshot/simulator",
      "x-github-event": event,
      "x-github-delivery": id,
      "x-hub-signature-256": signature(secret, body),
    };
    return new Promise((resolve) => {
      const outgoing = request(
        url,
        { method: "POST", headers, agent: this.agent, timeout: TIMEOUT_MS },
        (reply) => resolve(reply.resume().statusCode ?? 0),
      );
      this.requests.add(outgoing);
      outgoing.on("timeout", () => outgoing.destroy());
      outgoing.on("error", () => resolve(0));
      outgoing.on("close", () => this.requests.delete(outgoing));
      outgoing.end(body);
    });
  }
}
