"use client";
import type { Order } from "@checkweigh/engine";
import type { ComponentProps, ReactNode } from "react";
import { client } from "@/live/trpc";
import { useMayOperate } from "@/shell/role";
import { Button } from "@/ui/button";
import { toast } from "@/ui/toasts";
import { useAction } from "@/ui/use-action";

/** A viewer sees nothing. */
export function OrderButton({
  order,
  ...props
}: ComponentProps<typeof Button> & { order: Order }): ReactNode {
  const { isBusy, act } = useAction();
  async function send(): Promise<void> {
    const { refusal } = await client.agents.order.mutate(order);
    if (refusal) toast("refused", refusal);
  }
  return useMayOperate() && <Button {...props} disabled={isBusy} onClick={() => act(send)} />;
}
