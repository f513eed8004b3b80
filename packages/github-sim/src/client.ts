/** Tests read replies freely, so their JSON is as loosely typed as `JSON.parse` leaves it. */
export type Json = ReturnType<typeof JSON.parse>;

export interface RestReply<T = Json> {
  status: number;
  headers: Headers;
  body: T;
}

export interface SimClient {
  /** Resolves with any status. `path` is relative to the REST base. */
  rest<T = Json>(
    method: string,
    path: string,
    body?: unknown,
    headers?: Record<string, string>,
  ): Promise<RestReply<T>>;
  /** Resolves with `data`, and rejects if the reply has errors. */
  graphql<T = Json>(query: string, variables?: Record<string, unknown>): Promise<T>;
}

export function createClient(origin: string, token: string): SimClient {
  async function send(
    method: string,
    path: string,
    body?: unknown,
    extra?: Record<string, string>,
  ): Promise<RestReply> {
    const response = await fetch(origin + path, {
      method,
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json", ...extra },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const { status, headers } = response;
    return {
      status,
      headers,
      body: headers.get("content-type")?.includes("json") ? await response.json() : await response.text(),
    };
  }

  return {
    rest: (method, path, body, headers) => send(method, `/api/v3${path}`, body, headers),
    async graphql(query, variables) {
      const { status, body } = await send("POST", "/api/graphql", { query, variables });
      if (status === 200 && !body.errors) return body.data;
      throw new Error(`GraphQL failed (${status}): ${JSON.stringify(body.errors ?? body.message)}`);
    },
  };
}
