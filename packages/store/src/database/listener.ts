import type { Queries } from "@checkweigh/engine";
import pg from "pg";
import { CONNECTION } from "./connect";

type Channel = Parameters<Queries["listen"]>[0];

const RECONNECT_MS = 250;

/** One connection that hears every NOTIFY for this process. Prisma has no LISTEN. */
export class Listener {
  private readonly subscribers = new Set<{ channel: Channel; onChange: () => void }>();
  private client: pg.Client | null = null;
  private reconnect: NodeJS.Timeout | undefined;
  isClosed = false;

  constructor(private readonly url: string) {}

  listen(channel: Channel, onChange: () => void): () => void {
    const subscriber = { channel, onChange };
    this.subscribers.add(subscriber);
    if (!this.client && !this.isClosed) void this.open();
    return () => void this.subscribers.delete(subscriber);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.reconnect);
    await this.client?.end();
  }

  private async open(): Promise<void> {
    const client = new pg.Client({ ...CONNECTION, connectionString: this.url });
    this.client = client;
    let isLost = false;
    const lose = (): void => {
      if (isLost || this.isClosed) return;
      isLost = true;
      client.end().catch(() => {});
      this.reconnect = setTimeout(() => void this.open(), RECONNECT_MS);
    };
    client.on("error", lose).on("end", lose);
    client.on("notification", ({ payload }) => this.tell((channel) => channel === payload));
    try {
      await client.connect();
      await client.query("LISTEN checkweigh");
    } catch {
      return lose();
    }
    // Anything may have been committed while nobody listened.
    this.tell(() => true);
  }

  private tell(concerns: (channel: Channel) => boolean): void {
    for (const { channel, onChange } of [...this.subscribers]) if (concerns(channel)) onChange();
  }
}
