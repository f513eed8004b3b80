import { readFileSync } from "node:fs";
import type { Settings } from "@checkweigh/engine";
import type { NativeConnectionOptions } from "@temporalio/worker";

/** An API key or any certificate turns TLS on. */
export function connectionOptions(settings: Settings): NativeConnectionOptions {
  const {
    TEMPORAL_API_KEY: apiKey,
    TEMPORAL_TLS_CA: ca,
    TEMPORAL_TLS_CERT: cert,
    TEMPORAL_TLS_KEY: key,
  } = settings;
  if (Boolean(cert) !== Boolean(key))
    throw new Error("Set both TEMPORAL_TLS_CERT and TEMPORAL_TLS_KEY, or neither.");
  const usesTls = settings.TEMPORAL_TLS ?? Boolean(apiKey ?? ca ?? cert);
  return {
    address: settings.TEMPORAL_ADDRESS,
    apiKey,
    tls: usesTls && {
      serverRootCACertificate: ca ? readFileSync(ca) : undefined,
      clientCertPair: cert && key ? { crt: readFileSync(cert), key: readFileSync(key) } : undefined,
    },
  };
}
