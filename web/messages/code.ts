import { catalogue } from ".";
import entries from "./code.json";

export const { t } = catalogue(entries);
