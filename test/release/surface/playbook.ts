import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import type { Json } from "../../e2e/stack";

/** What each entry of the built playbook kit exports, with the members and parameters of each, as a JSON Schema. */
export function readPlaybook(checkout: string): Json {
  const { exports } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
  const entries = Object.entries<Json>(exports)
    .filter(([, { types }]) => types)
    // The package's `dist` is a copy of the checkout.
    .map(([name, { types }]) => [name, join(checkout, types.replace("./dist/", ""))]);
  const program = ts.createProgram(
    entries.map(([, file]) => file),
    { strict: true, types: [], lib: ["lib.es2023.d.ts"], module: ts.ModuleKind.Preserve },
  );
  const checker = program.getTypeChecker();

  const isOwn = (symbol: ts.Symbol) =>
    symbol.declarations?.some(
      (node) =>
        node.getSourceFile().fileName.includes("/playbook/dist/") &&
        !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier),
    ) && !symbol.name.startsWith("#");
  const isOptional = ({ flags, valueDeclaration: node }: ts.Symbol) =>
    node && ts.isParameter(node)
      ? checker.isOptionalParameter(node) || !!node.dotDotDotToken
      : !!(flags & ts.SymbolFlags.Optional);

  /** A type is spelled out to this depth. Below it, it goes by its name. */
  function describe(type: ts.Type, depth: number): Json {
    if (type.isUnion()) return { anyOf: type.types.map((one) => describe(one, depth)) };
    const [signature] = [...type.getCallSignatures(), ...type.getConstructSignatures()];
    const isNamed = (type.aliasSymbol ?? type.symbol)?.name.startsWith("__") === false;
    const members = signature
      ? signature.parameters.map((symbol, index) => [`parameter ${index + 1}`, symbol] as const)
      : type
          .getProperties()
          .filter(isOwn)
          .map((symbol) => [symbol.name, symbol] as const);
    if (depth > 3 || (!signature && (members.length === 0 || (isNamed && depth > 0))))
      return { const: checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation) };
    return {
      type: "object",
      properties: Object.fromEntries([
        ...members.map(([name, symbol]) => [name, describe(checker.getTypeOfSymbol(symbol), depth + 1)]),
        ...(signature ? [["result", describe(signature.getReturnType(), depth + 1)]] : []),
      ]),
      required: members.filter(([, symbol]) => !isOptional(symbol)).map(([name]) => name),
    };
  }

  function exportsOf(file: string): Json {
    const module = checker.getSymbolAtLocation(program.getSourceFile(file)!)!;
    const described = checker.getExportsOfModule(module).flatMap((alias) => {
      const symbol = alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
      const [isValue, isType] = [symbol.flags & ts.SymbolFlags.Value, symbol.flags & ts.SymbolFlags.Type];
      return [
        ...(isValue ? [[alias.name, describe(checker.getTypeOfSymbol(symbol), 0)]] : []),
        ...(isType ? [[`type ${alias.name}`, describe(checker.getDeclaredTypeOfSymbol(symbol), 0)]] : []),
      ];
    });
    const matchers = readFileSync(file, "utf8").match(/\btoMatch\w+(?=\()/g) ?? [];
    return { properties: Object.fromEntries([...described, ...matchers.map((name) => [name, {}])]) };
  }

  return { properties: Object.fromEntries(entries.map(([name, file]) => [name, exportsOf(file)])) };
}
