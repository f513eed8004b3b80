import type { Variables } from "../launch/environment";

/** Where a sealed program finds the proxy's socket. */
export const SOCKET_INSIDE = "/tmp/.checkweigh-proxy";

/** Each sealed program has a loopback of its own, so one port serves all. */
const PORT = 28_128;
export const PROXY_URL = `http://127.0.0.1:${PORT}`;

const OWN_LOOPBACK = "localhost,127.0.0.1,::1";

/** Programs differ in which letter case they read. */
export const PROXY_VARIABLES: Variables = Object.fromEntries(
  Object.entries({
    http_proxy: PROXY_URL,
    https_proxy: PROXY_URL,
    all_proxy: PROXY_URL,
    no_proxy: OWN_LOOPBACK,
  }).flatMap(([name, value]) => [
    [name, value],
    [name.toUpperCase(), value],
  ]),
);

// Descriptor 4 is the program's standard error. An exit by a signal is reported as a shell would.
const SCRIPT = `
const net = require("net");
net.createServer({ allowHalfOpen: true }, (client) => {
  const proxy = net.connect({ path: "${SOCKET_INSIDE}", allowHalfOpen: true });
  require("stream").pipeline(client, proxy, client, () => {});
}).listen(${PORT}, "127.0.0.1", () => {
  const [program, ...args] = process.argv.slice(1);
  require("child_process")
    .spawn(program, args, { stdio: [0, 1, 2, "ignore", 4] })
    .on("exit", (code, signal) => process.exit(code ?? 128 + require("os").constants.signals[signal]));
});`;

/** Runs in the sandbox. It joins a loopback port to the socket, since programs take no socket as their proxy, and starts what follows. */
export const BRIDGE = [process.execPath, "-e", SCRIPT, "--"];
