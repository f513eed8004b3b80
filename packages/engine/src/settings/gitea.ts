import { z } from "zod";

const NOT_A_ROOT = "must be the server's root, such as https://git.example.com";

/** In one spelling, since addresses are compared. The API's own address is taken for the root that it is under. */
export const GiteaUrl = z
  .string()
  .trim()
  .pipe(z.url({ protocol: /^https?$/, error: NOT_A_ROOT }))
  .transform((text) => new URL(text))
  .refine(({ username, password }) => !username && !password, "must hold no login or password")
  .refine(({ search, hash }) => !search && !hash, NOT_A_ROOT)
  .transform(({ origin, pathname }) => origin + pathname.replace(/(\/api\/v1)?\/*$/, ""));

export const Login = z
  .string()
  .regex(/^@?[a-z\d][\w.-]{0,39}$/i, "must be a login: up to 40 letters, digits, dots, dashes or underscores")
  .transform((login) => login.replace(/^@/, ""));
