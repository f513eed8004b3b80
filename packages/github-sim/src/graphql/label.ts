import { nodeId } from "../state/node-id";
import type { Label } from "../state/records";
import type { GraphNode } from "./connection";

export function labelNode(repoId: number, label: Label): GraphNode {
  return { ...label, __typename: "Label", id: nodeId("LA", repoId, label.id) };
}
