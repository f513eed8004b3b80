import { expect, it } from "vitest";
import { connectionOptions } from "./connection";

const options = (settings) => connectionOptions({ TEMPORAL_ADDRESS: "127.0.0.1:7233", ...settings });

it("turns TLS on for an API key, unless told not to", () => {
  expect(options({}).tls).toBe(false);
  expect(options({ TEMPORAL_API_KEY: "key" })).toMatchObject({ apiKey: "key", tls: {} });
  expect(options({ TEMPORAL_API_KEY: "key", TEMPORAL_TLS: false }).tls).toBe(false);
});

it("refuses a certificate without its key", () => {
  expect(() => options({ TEMPORAL_TLS_CERT: "client.pem" })).toThrow("TEMPORAL_TLS_KEY");
});
