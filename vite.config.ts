import { fileURLToPath } from 'node:url'
import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url))

export default defineConfig({
  root: here('app/web'),
  base: './',
  plugins: [react()],
  build: {
    outDir: here('dist/web'),
    emptyOutDir: true,
    // Everything is served from loopback, where a large chunk costs nothing.
    chunkSizeWarningLimit: 4000,
    license: { fileName: 'licences.md' },
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    rolldownOptions: { input: [here('app/web/index.html'), here('app/web/capture.html')] },
  },
})
