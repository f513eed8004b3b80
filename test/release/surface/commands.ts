import { createRequire } from "node:module";
import { join } from "node:path";
import type { Argument, Command, Option } from "commander";
import type { Json } from "../../e2e/stack";

const GROUPS = {
  registerStackCommands: "stack/commands.ts",
  registerDeployCommands: "deploy/commands.ts",
  registerClientCommands: "client/index.ts",
  registerFileCommands: "files/index.ts",
};

/** Every command, flag and argument of a checkout, as the JSON Schema of what may be typed. */
export async function readCommands(checkout: string): Promise<Json> {
  const source = join(checkout, "apps/cli/src");
  const program: Command = new (createRequire(join(source, "main.ts"))("commander").Command)();
  for (const [register, file] of Object.entries(GROUPS))
    (await import(join(source, file)))[register](program);
  return schemaOf(program);
}

function schemaOf({ commands, options, registeredArguments }: Command): Json {
  const inputs = [
    ...options.flatMap((option) =>
      [option.long, option.short]
        .filter((name) => name !== undefined)
        .map((name) => ({ name, isRequired: option.mandatory, schema: optionSchema(option) })),
    ),
    ...registeredArguments.map((argument, index) => ({
      name: `argument ${index + 1}`,
      isRequired: argument.required,
      schema: valueSchema(argument),
    })),
  ];
  return {
    properties: Object.fromEntries([
      ...inputs.map(({ name, schema }) => [name, schema]),
      ...commands.flatMap((command) =>
        [command.name(), ...command.aliases()].map((name) => [name, schemaOf(command)]),
      ),
    ]),
    required: inputs.filter(({ isRequired }) => isRequired).map(({ name }) => name),
  };
}

function optionSchema(option: Option): Json {
  if (option.required) return valueSchema(option);
  return option.optional ? { anyOf: [{ type: "boolean" }, valueSchema(option)] } : { type: "boolean" };
}

function valueSchema({ variadic, argChoices, defaultValue }: Option | Argument): Json {
  return {
    type: "array",
    items: { ...(argChoices && { enum: argChoices }) },
    ...(!variadic && { maxItems: 1 }),
    ...(defaultValue !== undefined && { default: defaultValue }),
  };
}
