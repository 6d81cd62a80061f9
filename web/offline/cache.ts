/** The store that the page and its service worker fill together, so that no file comes twice. */

/** Named after the folder, so that copies of the lab under one origin each have their own. */
export const openCache = () => caches.open(`logit-lab ${new URL(".", location.href)}`);
