"use client";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { trpc } from "@/live/trpc";
import { Failure } from "@/ui/states";
import { Proof } from "./proof";

/** The proof of the item's latest head, if it has one. */
export function ItemProof({ item }: { item: string }): ReactNode {
  const query = useQuery(trpc.items.proof.queryOptions({ id: item }));
  if (!query.data) return <Failure query={query} />;
  return (
    <div className="mt-4">
      <Proof proof={query.data} place="page" />
    </div>
  );
}
