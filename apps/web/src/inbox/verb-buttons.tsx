import type { Verb } from "@checkweigh/domain";
import type { ReactNode } from "react";
import { Button } from "@/ui/button";
import { ConfirmButton } from "@/ui/confirm-button";
import { VERBS } from "./verbs";

interface Props {
  verbs: Verb[];
  primary?: Verb;
  disabled: boolean;
  /** A verb that is off while the others are on. */
  withheld?: Verb;
  onPick(verb: Verb, isByKey?: boolean): void;
}

export function VerbButtons({ verbs, primary, disabled, withheld, onPick }: Props): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-2">
      {verbs.map((verb) => {
        const { name, hint } = VERBS[verb];
        return verb === "abandon" ? (
          <ConfirmButton key={verb} warning={hint} disabled={disabled} onConfirm={() => onPick(verb)}>
            {name}
          </ConfirmButton>
        ) : (
          <Button
            key={verb}
            look={verb === primary ? "primary" : "plain"}
            title={hint}
            disabled={disabled || verb === withheld}
            onClick={({ detail }) => onPick(verb, detail === 0)}
          >
            {name}
          </Button>
        );
      })}
    </div>
  );
}
