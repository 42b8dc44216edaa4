// Starts the workers of the Postgres World, which also queues the unfinished runs again.

import { definePlugin } from "nitro";
import { getWorld } from "workflow/runtime";

/** @type {Promise<void> | undefined} */
export let started;

export default definePlugin(() => {
  started = getWorld().start?.();
});
