export { createSyntax } from "./syntax";
