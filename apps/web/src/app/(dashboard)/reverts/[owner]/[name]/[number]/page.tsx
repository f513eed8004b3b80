import { itemMetadata, itemPage } from "@/item/item-page";

export const generateMetadata = itemMetadata("revert");

export default itemPage("revert");
