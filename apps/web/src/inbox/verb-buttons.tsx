import type { Verb } from "@checkweigh/domain";
import type { ReactNode } from "react";
import { Button } from "@/ui/button";
import { ConfirmButton } from "@/ui/confirm-button";
import { VERBS } from "./verbs";

interface Props {
  verbs: Verb[];
  primary?: Verb;
  disabled: boolean;
  onPick(verb: Verb): void;
}

export function VerbButtons({ verbs, primary, disabled, onPick }: Props): ReactNode {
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
            disabled={disabled}
            // The second click of a double click could land on the entry that has moved up into this place.
            onClick={({ detail }) => detail < 2 && onPick(verb)}
          >
            {name}
          </Button>
        );
      })}
    </div>
  );
}
