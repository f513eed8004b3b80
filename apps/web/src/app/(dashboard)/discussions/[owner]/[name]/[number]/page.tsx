import { itemMetadata, itemPage } from "@/item/item-page";

export const generateMetadata = itemMetadata("discussion");

export default itemPage("discussion");
