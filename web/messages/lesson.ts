import { catalogue } from ".";
import entries from "./lesson.json";

export const { t } = catalogue(entries);
