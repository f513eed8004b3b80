// An ESLint rule. eslint-plugin-import's `no-cycle` skips type imports, which count here.
import { readFileSync, statSync } from "node:fs";
import { dirname, relative } from "node:path";
import ts from "typescript";

/** Each file's imports, kept until the file changes, since an editor lints for hours in one process. */
const graph = new Map();
const projects = new Map();

/** @type {import("eslint").Rule.RuleModule} */
export const noImportCircle = {
  meta: {
    type: "problem",
    schema: [],
    messages: {
      circle: "This import closes a circle: {{circle}}. Move what these files share to a file of its own.",
    },
  },
  create: (context) => ({
    Program() {
      const { filename, sourceCode, cwd } = context;
      const visited = new Set();
      for (const { target, offset } of importsIn(filename, sourceCode.text)) {
        const path = pathBetween(target, filename, visited);
        if (!path) continue;
        const circle = [filename, ...path].map((file) => relative(cwd, file)).join(" → ");
        context.report({ loc: sourceCode.getLocFromIndex(offset), messageId: "circle", data: { circle } });
        // A search that succeeds leaves files marked as visited that do lead back.
        visited.clear();
      }
    },
  }),
};

/** The shortest chain of imports from one file to another, or null. Skips the files in `visited`, and adds to it. */
function pathBetween(start, goal, visited) {
  const paths = [[start]];
  for (const path of paths) {
    const file = path.at(-1);
    if (file === goal) return path;
    if (visited.has(file)) continue;
    visited.add(file);
    for (const target of targetsOf(file)) if (!visited.has(target)) paths.push([...path, target]);
  }
  return null;
}

function targetsOf(file) {
  const changedAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (changedAt === undefined) return [];
  if (graph.get(file)?.changedAt !== changedAt) {
    const targets = importsIn(file, readFileSync(file, "utf8")).map(({ target }) => target);
    graph.set(file, { changedAt, targets });
  }
  return graph.get(file).targets;
}

/** The files that a file imports, but for installed packages. */
function importsIn(file, text) {
  const { options, resolutions } = projectOf(file);
  const found = [];
  (function visit(node) {
    const specifier = specifierOf(node);
    if (specifier && ts.isStringLiteralLike(specifier)) {
      const { resolvedModule } = ts.resolveModuleName(specifier.text, file, options, ts.sys, resolutions);
      const target = resolvedModule?.resolvedFileName;
      if (target && !target.includes("/node_modules/")) found.push({ target, offset: specifier.end });
    }
    ts.forEachChild(node, visit);
  })(ts.createSourceFile(file, text, ts.ScriptTarget.Latest));
  return found;
}

function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isImportTypeNode(node)) return node.argument.literal;
  const isDynamicImport = ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword;
  return isDynamicImport ? node.arguments[0] : undefined;
}

/** The nearest tsconfig.json, which gives the path aliases. */
function projectOf(file) {
  const path = ts.findConfigFile(dirname(file), ts.sys.fileExists);
  if (!projects.has(path)) {
    const { config } = ts.readConfigFile(path, ts.sys.readFile);
    const host = { ...ts.sys, readDirectory: () => [] };
    const { options } = ts.parseJsonConfigFileContent(config, host, dirname(path));
    const resolutions = ts.createModuleResolutionCache(dirname(path), (name) => name, options);
    projects.set(path, { options, resolutions });
  }
  return projects.get(path);
}
