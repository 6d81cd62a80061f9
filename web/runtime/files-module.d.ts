/** Written by scripts/site/files.mjs. */
declare module "virtual:files" {
  const files: Record<string, { size: number; url: string }>;
  export default files;
}
