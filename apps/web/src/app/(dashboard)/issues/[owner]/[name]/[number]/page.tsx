import { itemMetadata, itemPage } from "@/item/item-page";

export const generateMetadata = itemMetadata("issue");

export default itemPage("issue");
