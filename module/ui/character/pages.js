/** @import { PageMount } from "../sheet/sheet.js" */

/** @type {Record<string, PageMount>} */
export const characterPages = {};
