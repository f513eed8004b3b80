import fc from "fast-check";
import { expect, it } from "vitest";
import { Mask } from "./mask";

function maskOf(...secrets) {
  const mask = new Mask();
  mask.add(secrets);
  return mask;
}

it("hides any secret, plain or encoded, in any text", () => {
  const secrets = fc.stringMatching(/^\w[\w"\\/+$.( ]{6,30}\w$/);
  fc.assert(
    fc.property(secrets, fc.string(), (secret, around) => {
      for (const form of [secret, JSON.stringify(secret), encodeURIComponent(secret), btoa(secret)]) {
        expect(maskOf(secret).text(around + form + around)).not.toContain(form);
      }
    }),
    { seed: 1 },
  );
});

it("hides one line of a key, and a secret that holds another", () => {
  const mask = maskOf("first-line\r\nsecond-line\n", "token", "token-and-more", "", "a");
  expect(mask.text("a second-line, a token-and-more")).toBe("a ***, a ***");
});

it("hides secrets deep in a result", () => {
  expect(maskOf("token").value({ list: [{ text: "a token\0" }, 1, null] })).toEqual({
    list: [{ text: "a ***" }, 1, null],
  });
});
