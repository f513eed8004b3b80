export function createHealthHandler(store: { ping(): Promise<unknown> }): () => Promise<Response> {
  return async () => {
    try {
      await store.ping();
      return Response.json({ ok: true });
    } catch {
      return Response.json({ ok: false, message: "The database does not answer." }, { status: 503 });
    }
  };
}
