export { itemWorkflow } from "./item";
export { repoWorkflow } from "./repo";
