"use client";
import { useState, type ReactNode } from "react";
import { Button } from "./button";

interface Props {
  /** What cannot be taken back. */
  warning: string;
  disabled?: boolean;
  onConfirm(): void;
  children: string;
}

export function ConfirmButton({ warning, disabled, onConfirm, children }: Props): ReactNode {
  const [isAsking, setAsking] = useState(false);
  if (!isAsking)
    return (
      <Button look="danger" disabled={disabled} onClick={() => setAsking(true)}>
        {children}
      </Button>
    );
  return (
    <span role="group" aria-label={warning} className="flex flex-wrap items-center gap-2">
      <span className="text-[13px] text-soft">{warning}</span>
      <Button
        look="danger"
        disabled={disabled}
        onClick={() => {
          setAsking(false);
          onConfirm();
        }}
      >
        {children}
      </Button>
      <Button look="quiet" autoFocus onClick={() => setAsking(false)}>
        Cancel
      </Button>
    </span>
  );
}
