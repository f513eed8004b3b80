export { watch } from "../watch/watch";
export * from "./answers";
export * from "./diff";
export * from "./log";
export * from "./overview";
export * from "./planning";
export * from "./secrets";
export * from "../lane/lane";
export * from "./fleet";
