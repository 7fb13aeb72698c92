import { createRequire } from 'node:module'
import type { BrowserType } from 'playwright'

/** Playwright is CommonJS. To `import` it, Node first scans its megabytes for names, which takes half as long again. */
export const loadChromium = (): BrowserType => createRequire(import.meta.url)('playwright').chromium
