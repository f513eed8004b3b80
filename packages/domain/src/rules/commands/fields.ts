import { z } from "zod";

export const IssueNumber = z.int().positive();
export const Name = z.string().min(1);
export const Names = z.array(Name).min(1);
export const Sha = z.string().regex(/^[0-9a-f]{40,64}$/);

export function short(sha: string): string {
  return sha.slice(0, 7);
}
