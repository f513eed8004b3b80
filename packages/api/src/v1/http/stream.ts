/** Produces only as fast as the client reads. The signal aborts when the client leaves. */
export function streamed(type: string, produce: (signal: AbortSignal) => AsyncGenerator<string>): Response {
  const left = new AbortController();
  const texts = produce(left.signal);
  const encoder = new TextEncoder();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const next = await texts.next();
      if (left.signal.aborted) return;
      if (next.done) controller.close();
      else controller.enqueue(encoder.encode(next.value));
    },
    async cancel() {
      left.abort();
      await texts.return(undefined);
    },
  });
  return new Response(body, { headers: { "content-type": type, "x-accel-buffering": "no" } });
}
