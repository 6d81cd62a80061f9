import { catalogue } from ".";
import entries from "./regularisation.json";

export const { t, message } = catalogue(entries);
