"use client";
import { X } from "lucide-react";
import { useLayoutEffect, useRef, type ReactNode } from "react";

interface Props {
  onClose(): void;
  children: ReactNode;
}

/** Modal for as long as it is mounted. `keepsInput` makes a click outside it do nothing. */
export function Dialog({
  label,
  keepsInput,
  onClose,
  children,
}: Props & { label: string; keepsInput?: boolean }): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("input")?.focus();
    // Closing, unlike removal, gives the focus back.
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      aria-label={label}
      onCancel={onClose}
      onClick={({ target }) => !keepsInput && target === ref.current && onClose()}
      className="card mx-auto mt-[10dvh] max-h-[85dvh] w-xl max-w-[calc(100%-2rem)] border-edge text-ink shadow-2xl backdrop:bg-[#000]/40"
    >
      {children}
    </dialog>
  );
}

export function FormDialog({ title, onClose, children }: Props & { title: string }): ReactNode {
  return (
    <Dialog label={title} keepsInput onClose={onClose}>
      <div className="flex items-center justify-between border-b py-2 pr-2 pl-4">
        <h2 className="font-semibold">{title}</h2>
        <button
          type="button"
          aria-label="Close"
          onClick={onClose}
          className="rounded-md p-2 text-soft hover:text-ink"
        >
          <X className="size-4" />
        </button>
      </div>
      <div className="space-y-3 p-4">{children}</div>
    </Dialog>
  );
}
