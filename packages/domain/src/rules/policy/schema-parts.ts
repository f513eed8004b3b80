import { z } from "zod";

export const Text = z.string().trim().min(1);
export const Glob = Text.max(256).regex(/^[^!]/, 'cannot start with "!": list the paths that should match');

export const Label = Text.max(50);
export const Login = Text.regex(/^@?\w[\w./-]*(\[bot\])?$/, "must be one login").overwrite((login) =>
  login.replace(/^@/, ""),
);

/** A mapping that refuses unknown keys, and takes its defaults when it is left out. */
export function section<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
): z.ZodPrefault<z.ZodObject<Shape, z.core.$strict>> {
  const mapping = z.strictObject(shape);
  return mapping.prefault({} as z.input<typeof mapping>).describe(description);
}

export function choice<const Value extends string>(
  values: readonly Value[],
  fallback: NoInfer<Value>,
  description: string,
): z.ZodType<Value, Value | undefined> {
  return z
    .enum(values)
    .default(fallback as never)
    .describe(description) as z.ZodType<Value, Value | undefined>;
}

export function count(fallback: number, description: string): z.ZodDefault<z.ZodInt> {
  return z.int().min(1).max(1_000_000).default(fallback).describe(description);
}

export function optionalCount(description: string): z.ZodDefault<z.ZodNullable<z.ZodInt>> {
  return z.int().min(1).max(100_000_000).nullable().default(null).describe(description);
}

/** Up to a year, and as short as you like. */
export function minutes(fallback: number, description: string): z.ZodDefault<z.ZodNumber> {
  return z.number().positive().max(525_600).default(fallback).describe(description);
}

export function flag(fallback: boolean, description: string): z.ZodDefault<z.ZodBoolean> {
  return z.boolean().default(fallback).describe(description);
}

export function list(member: z.ZodString, description: string): z.ZodDefault<z.ZodArray<z.ZodString>> {
  return z.array(member).max(200).default([]).describe(description);
}
