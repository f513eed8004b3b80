import pg from "pg";

/** Runs `work` on a connection of its own. A failure to connect names the server, never the password. */
export async function withConnection<T>(url: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 20_000 });
  // The query under way reports a lost connection.
  client.on("error", () => undefined);
  await client.connect().catch((cause: NodeJS.ErrnoException) => {
    const where = `${client.host}:${client.port}`;
    throw new Error(`Cannot use Postgres at ${where} (${cause.message || cause.code}). Check DATABASE_URL.`, {
      cause,
    });
  });
  try {
    return await work(client);
  } finally {
    await client.end();
  }
}
