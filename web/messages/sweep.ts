import { catalogue } from ".";
import entries from "./sweep.json";

export const { t } = catalogue(entries);
