/** What `import-tools.ts` fetches once the page is idle. */
export { Importer } from "./Importer.tsx";
