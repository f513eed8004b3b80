import { clsx } from "clsx";
import type { ReactNode } from "react";

interface Props<Value> {
  label: string;
  options: { value: Value; text: ReactNode }[];
  chosen: Value;
  onChoose(value: NoInfer<Value>): void;
}

/** One of a few, as a row of buttons. */
export function Choices<Value extends string | number>({
  label,
  options,
  chosen,
  onChoose,
}: Props<Value>): ReactNode {
  return (
    <div role="group" aria-label={label} className="flex flex-wrap gap-1">
      {options.map(({ value, text }) => (
        <button
          key={value}
          type="button"
          aria-pressed={value === chosen}
          onClick={() => onChoose(value)}
          className={clsx(
            "inline-flex h-7 items-center gap-1.5 rounded-md border px-2.5 text-[13px] font-medium",
            value === chosen
              ? "border-edge bg-card shadow-xs"
              : "border-transparent text-soft hover:bg-ink/5 hover:text-ink",
          )}
        >
          {text}
        </button>
      ))}
    </div>
  );
}
