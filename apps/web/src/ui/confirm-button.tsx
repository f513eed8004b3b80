"use client";
import { useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import { Button } from "./button";

interface Props {
  /** What cannot be taken back. */
  warning: string;
  disabled?: boolean;
  onConfirm(): void;
  children: string;
}

/** Asks at the first press, and acts at the second. The button is one element throughout, so the focus can return to it. */
export function ConfirmButton({ warning, disabled, onConfirm, children }: Props): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  function stopAsking(): void {
    button.current?.focus();
    setAsking(false);
  }
  function press(): void {
    if (!isAsking) return setAsking(true);
    stopAsking();
    onConfirm();
  }
  function cancelOnEscape(event: KeyboardEvent): void {
    if (event.key !== "Escape") return;
    // A dialog around it stays open.
    event.preventDefault();
    stopAsking();
  }
  return (
    <span
      {...(isAsking && { role: "group", "aria-label": warning, onKeyDown: cancelOnEscape })}
      className="flex flex-wrap items-center gap-2"
    >
      {isAsking && <span className="text-[13px] text-soft">{warning}</span>}
      <Button ref={button} look="danger" disabled={disabled} onClick={press}>
        {children}
      </Button>
      {isAsking && (
        <Button look="quiet" autoFocus onClick={stopAsking}>
          Cancel
        </Button>
      )}
    </span>
  );
}
