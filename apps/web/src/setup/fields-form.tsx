"use client";
import { clsx } from "clsx";
import { useState, type ReactNode } from "react";
import { Button } from "@/ui/button";
import { Field, placeError, type FieldProps } from "@/ui/field";
import { Problem } from "@/ui/problem";
import { useFormDraft } from "@/ui/use-draft";
import { useStep } from "./use-step";

/** A secret is hidden, and is never part of the draft. A `value` fixes the field's text. */
type Spec = Omit<FieldProps, "onText"> & { isSecret?: boolean; value?: string };

interface Props<Name extends string> {
  /** The name under which typed text is kept until it is saved. */
  draft: string;
  /** By the names of the procedure's inputs, so that a fault is shown at its field. */
  fields: Record<Name, Spec>;
  action: string;
  isPrimary?: boolean;
  showsLabels?: boolean;
  send(values: Record<Name, string>): Promise<unknown>;
  /** Controls between the fields and the button. */
  children?: ReactNode;
}

const HIDDEN_LINES = "resize-none leading-5.5 not-placeholder-shown:[-webkit-text-security:disc]";

/** A row of fields that are saved together, and emptied once they are. */
export function FieldsForm<Name extends string>(props: Props<Name>): ReactNode {
  const { action, isPrimary, showsLabels, send, children } = props;
  const fields = Object.entries<Spec>(props.fields);
  const draft = useFormDraft(props.draft);
  const [secrets, setSecrets] = useState<Partial<Record<string, string>>>({});
  const values = Object.fromEntries(
    fields.map(([name, { value, isSecret }]) => [
      name,
      value ?? (isSecret ? secrets : draft.values)[name] ?? "",
    ]),
  );
  const save = useStep(async () => {
    await send(values as Record<Name, string>);
    draft.clear();
    setSecrets((now) => (now === secrets ? {} : now));
  });
  const error = placeError(save.error, Object.keys(values));
  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate(undefined);
      }}
    >
      <div className="flex flex-wrap items-start gap-2">
        {fields.map(([name, { isSecret, ...field }]) => (
          <Field
            key={name}
            required
            spellCheck={false}
            autoCapitalize="none"
            showsLabel={showsLabels}
            {...(isSecret && (field.rows ? { boxClassName: HIDDEN_LINES } : { type: "password" }))}
            {...field}
            readOnly={field.value !== undefined}
            value={values[name]}
            fault={error.at(name)}
            onText={(text) => {
              if (isSecret) setSecrets({ ...secrets, [name]: text });
              else draft.set(name, text);
              if (save.isError) save.reset();
            }}
            className="min-w-48 flex-1 max-sm:basis-full"
          />
        ))}
        {children}
        <Button
          type="submit"
          look={isPrimary ? "primary" : "plain"}
          disabled={save.isPending}
          className={clsx("min-w-36", showsLabels && "sm:mt-6")}
        >
          {action}
        </Button>
      </div>
      {error.elsewhere && <Problem>{error.elsewhere}</Problem>}
    </form>
  );
}
