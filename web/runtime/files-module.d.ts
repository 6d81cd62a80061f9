/** Written by scripts/site/files.mjs. */
declare module "virtual:files" {
  const files: Record<string, { size: number; url: string }>;
  export default files;
}

/** Whether this build is logitlab-offline.html. */
declare const ONE_FILE: boolean;
