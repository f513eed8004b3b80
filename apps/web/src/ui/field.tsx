"use client";
import { clsx } from "clsx";
import { useId, type InputHTMLAttributes, type ReactNode } from "react";
import { fieldOf, messageOf, statusOf } from "@/live/trpc";

export interface FieldProps extends InputHTMLAttributes<HTMLElement> {
  label: string;
  /** Otherwise the placeholder stands for it. */
  showsLabel?: boolean;
  /** Makes it a text area. */
  rows?: number;
  fault?: string | null;
  boxClassName?: string;
  onText(text: string): void;
}

/** A text box, with what is wrong with its text under it. */
export function Field({
  label,
  showsLabel,
  fault,
  boxClassName,
  className,
  onText,
  ...box
}: FieldProps): ReactNode {
  const id = useId();
  const Box = box.rows ? "textarea" : "input";
  return (
    <div className={clsx("space-y-1", className)}>
      {showsLabel && (
        <label htmlFor={id} className="block leading-5 font-medium">
          {label}
        </label>
      )}
      <Box
        id={id}
        {...(!showsLabel && { "aria-label": label, placeholder: label })}
        {...(fault && { "aria-invalid": true, "aria-describedby": `${id}-fault` })}
        autoComplete="off"
        onChange={({ target }: { target: { value: string } }) => onText(target.value)}
        className={clsx("field block w-full aria-invalid:border-bad", boxClassName)}
        {...box}
      />
      {fault && (
        <p id={`${id}-fault`} role="alert" className="text-[13px] text-bad">
          {fault}
        </p>
      )}
    </div>
  );
}

/** Sorts a form's error: `at` a field if it is about one, and otherwise `elsewhere`. A refusal is about a lone field. */
export function placeError(
  error: unknown,
  fields: string[],
): { at(field: string): string | null; elsewhere: string | null } {
  const message = error ? messageOf(error) : null;
  const blamed = fieldOf(error) ?? (fields.length === 1 && statusOf(error) === 400 ? fields[0] : null);
  return {
    at: (field) => (field === blamed ? message : null),
    elsewhere: blamed && fields.includes(blamed) ? null : message,
  };
}
