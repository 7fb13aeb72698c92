import { fileURLToPath } from 'node:url'
import react from '@vitejs/plugin-react'
import { defineConfig, mergeConfig, type Plugin, type UserConfig } from 'vite'

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url))

const shared: UserConfig = {
  root: here('app/web'),
  base: './',
  plugins: [react()],
  build: {
    outDir: here('dist/web'),
    // Everything is served from loopback or opened from disk, where a large chunk costs nothing.
    chunkSizeWarningLimit: 4000,
    assetsInlineLimit: 0,
    reportCompressedSize: false,
  },
}

const previewer: UserConfig = {
  build: {
    emptyOutDir: true,
    license: { fileName: 'licences.md' },
    rolldownOptions: { input: [here('app/web/index.html'), here('app/web/capture.html')] },
  },
}

/** Lists the characters in the page's own source. Those of the packages are the keywords of a hundred grammars. */
function ownCharacters(fileName: string): Plugin {
  const characters = new Set<string>()
  return {
    name: 'own-characters',
    enforce: 'pre',
    transform(code, id) {
      if (id.includes('node_modules')) return
      for (const character of code) characters.add(character)
      for (const [, hex = ''] of code.matchAll(/\\u?\{?([\da-f]{2,5})\b/gi))
        characters.add(String.fromCodePoint(Number.parseInt(hex, 16)))
    },
    generateBundle() {
      this.emitFile({ type: 'asset', fileName, source: [...characters].sort().join('') })
    },
  }
}

/** One script and one style sheet, which `modstage export` puts in its page with the assets that they name. */
const recording: UserConfig = {
  plugins: [ownCharacters('recording.characters.txt')],
  resolve: { alias: { '#grammars': here('app/web/recording/grammars.ts') } },
  experimental: { renderBuiltUrl: file => `modstage-asset:${file}` },
  build: {
    emptyOutDir: false,
    cssCodeSplit: false,
    license: { fileName: 'recording.licences.md' },
    rolldownOptions: {
      input: here('app/web/recording/main.tsx'),
      output: {
        format: 'iife',
        entryFileNames: 'recording.js',
        assetFileNames: ({ names }) => (names[0]?.endsWith('.css') ? 'recording.css' : 'assets/[name]-[hash][extname]'),
      },
    },
  },
}

export default defineConfig(({ mode }) => mergeConfig(shared, mode === 'recording' ? recording : previewer))
