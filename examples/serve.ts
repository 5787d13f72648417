import { serveExamples } from "./sites.ts";

const { shop, blog } = await serveExamples();
console.log(`The shop: ${shop.url}\nThe blog: ${blog.url}`);
