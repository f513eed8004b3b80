import { z } from "zod";

export const PAGE_SIZE = 50;

/** Postgres cannot hold a NUL. */
export const text = (max: number): z.ZodString =>
  z
    .string()
    .trim()
    .max(max)
    .regex(/^[^\0]*$/, "must not hold a NUL character");

export const Id = text(400).min(1);

export const Search = text(200).optional();

export const Cursor = z.string().max(1000).nullish();

export const SecretValue = z.string().min(1).max(65_536);
