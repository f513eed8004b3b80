import { itemPage } from "@/item/item-page";

export { itemMetadata as generateMetadata } from "@/item/item-page";

export default itemPage("revert");
