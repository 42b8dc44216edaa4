// Nitro compiles the workflow, and builds the server around it.

import { defineConfig } from "nitro";

export default defineConfig({
  modules: ["workflow/nitro"],
  plugins: ["./world.js"],
  routes: { "/**": "./routes.js" },
});
