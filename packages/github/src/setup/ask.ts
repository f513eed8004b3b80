import { Refused } from "@checkweigh/engine";
import type { z } from "zod";
import { complaintOf, jsonOf, nextPageOf, type Reply } from "../http/reply";
import { Transport, type Call } from "../http/transport";

const MAX_PAGES = 10;

/** Calls that belong to no repository, with one token. An empty token sends none. */
export class Asker {
  private readonly transport: Transport;

  constructor(
    apiUrl: string,
    private readonly token: string,
    /** Says what was refused and what to do, around GitHub's own words. */
    private readonly explain: (complaint: string) => string,
  ) {
    this.transport = new Transport(apiUrl);
  }

  async one<T>(method: Call["method"], path: string, shape: z.ZodType<T>): Promise<T> {
    return jsonOf(await this.send(method, this.transport.restUrl + path), shape);
  }

  async pages<T>(path: string, shape: z.ZodType<T>): Promise<T[]> {
    const pages: T[] = [];
    let url: string | null = this.transport.restUrl + path;
    while (url && pages.length < MAX_PAGES) {
      const reply = await this.send("GET", url);
      pages.push(jsonOf(reply, shape));
      url = nextPageOf(reply, url);
    }
    return pages;
  }

  private async send(method: Call["method"], url: string): Promise<Reply> {
    const bearer = { token: this.token, account: "setup" };
    const reply = await this.transport.send({ method, url, isRead: method === "GET" }, bearer);
    if (reply.status >= 300) throw new Refused(this.explain(complaintOf(reply)));
    return reply;
  }
}
