"use client";
import type { Outputs, ProofView } from "@checkweigh/api";
import { useQuery } from "@tanstack/react-query";
import { createContext, type ReactNode } from "react";
import { IMMUTABLE, trpc } from "@/live/trpc";
import { Failure } from "@/ui/states";

export type Mark = Outputs["steps"]["proofMarks"][number];

const NONE: Mark[] = [];

/** The findings to show in the diff below. */
export const Marks = createContext(NONE);

interface Props {
  step: string;
  proof: ProofView | null;
  children: ReactNode;
}

export function WithMarks({ step, proof, children }: Props): ReactNode {
  const enabled = proof?.report?.findings.some(({ path }) => path !== null) ?? false;
  const input = { id: step, run: proof?.run ?? "" };
  const query = useQuery(trpc.steps.proofMarks.queryOptions(input, { ...IMMUTABLE, enabled }));
  return (
    <Marks value={(enabled && query.data) || NONE}>
      <Failure query={query} />
      {children}
    </Marks>
  );
}
