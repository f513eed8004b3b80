import type { ReactNode } from "react";

interface Props {
  group: string;
  title: string;
  note: string;
  isChosen: boolean;
  isDisabled?: boolean;
  onChoose(): void;
  children?: ReactNode;
}

/** One row of a list of which one is chosen. */
export function Choice({ group, title, note, isChosen, isDisabled, onChoose, children }: Props): ReactNode {
  return (
    <label className="flex items-center gap-3 px-4 py-2.5 has-enabled:hover:bg-well/60">
      <input
        type="radio"
        name={group}
        checked={isChosen}
        disabled={isDisabled}
        onChange={onChoose}
        className="tick"
      />
      <span className="min-w-0 flex-1">
        <span className="font-medium">{title}</span>{" "}
        <span className="ml-1 text-[13px] text-soft">{note}</span>
      </span>
      {children}
    </label>
  );
}
