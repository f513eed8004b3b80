import { request } from "node:http";

/** Sends a request to `host`: `direct`, or through the sandbox's proxy, `plain` or as the opening of a `tunnel`. */
export function ask(how, host, body) {
  const { hostname, port } = new URL(how === "direct" ? `http://${host}` : process.env.http_proxy);
  const path = { direct: "/", plain: `http://${host}/`, tunnel: host }[how];
  const method = how === "tunnel" ? "CONNECT" : body ? "POST" : "GET";
  return new Promise((resolve, reject) => {
    request({ hostname, port, method, path, agent: false }, resolve)
      .on("connect", resolve)
      .on("error", reject)
      .end(body);
  });
}
