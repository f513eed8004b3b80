import { expect, it } from "vitest";
import { isPublicAddress } from "./public-address";

it.each(["checkweigh.example.com", "10.example.com", "172.32.0.1", "203.0.113.5:4680", "[2001:db8::1]"])(
  "takes %s for public",
  (host) => expect(isPublicAddress(`https://${host}`)).toBe(true),
);

it.each([
  "LOCALHOST:4680",
  "127.0.0.1",
  "10.1.2.3",
  "172.31.0.1",
  "192.168.1.9",
  "100.64.0.1",
  "box",
  "box.local.",
  "[::1]",
  "[fd00::1]",
])("takes %s for private", (host) => expect(isPublicAddress(`http://${host}`)).toBe(false));
