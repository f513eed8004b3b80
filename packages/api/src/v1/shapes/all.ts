// Everything here is public for ever. A field may be added; none may be removed or change its meaning.
export * from "./event";
export * from "./failure";
export * from "./files";
export * from "./inbox";
export * from "./item";
export * from "./logs";
export * from "./plan";
export * from "./prompt";
export * from "./proof";
export * from "./status";
export * from "./what-if";
export * from "./fleet";
