import { expect, it } from "vitest";
import { credentialPaths } from "./credentials";

it("hides the key and the socket that variables name, and never the whole home", () => {
  const paths = credentialPaths({
    HOME: "/home/worker",
    TEMPORAL_TLS_KEY: "/keys/temporal.pem",
    DOCKER_HOST: "unix:///run/user/docker.sock",
    GNUPGHOME: "/home/worker",
  });
  expect(paths).toEqual(expect.arrayContaining(["/keys/temporal.pem", "/run/user/docker.sock"]));
  expect(paths).not.toContain("/home/worker");
});
