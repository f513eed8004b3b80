export function nodeId(type: string, ...key: (string | number)[]): string {
  return `${type}_${Buffer.from(key.join(" ")).toString("base64url")}`;
}

export function parseNodeId(id: string): { type: string; key: string[] } {
  const split = id.indexOf("_");
  return {
    type: id.slice(0, split),
    key: Buffer.from(id.slice(split + 1), "base64url")
      .toString()
      .split(" "),
  };
}
