// Bundles what runs in Node to dist/node, the mods' process to dist/child.js, and what runs beside a mod to dist/guest.
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { build } from 'rolldown'

const cwd = fileURLToPath(new URL('..', import.meta.url))
const manifest = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'))
const packages = Object.keys({
  ...manifest.dependencies,
  ...manifest.optionalDependencies,
  ...manifest.peerDependencies,
})

const node = {
  cwd,
  input: {
    cli: 'app/cli/main.ts',
    index: 'app/api/index.ts',
    playwright: 'app/api/playwright.ts',
  },
  platform: 'node',
  external: id => packages.some(name => id === name || id.startsWith(`${name}/`)),
  output: { dir: 'dist/node', format: 'esm', cleanDir: true, chunkFileNames: '[name]-[hash].js' },
}

/** One file with no package to resolve, because every command waits for this process to start. */
const child = { cwd, input: 'engine/host/child.ts', platform: 'node', output: { file: 'dist/child.js' } }

/** A mod's context has neither Node nor a module loader, so each of these is one plain script. */
const guests = Object.entries({
  runtime: 'engine/guest/main.ts',
  polyfills: 'engine/guest/polyfills.ts',
  temporal: 'engine/guest/temporal.ts',
  kit: 'engine/guest/kit/main.ts',
}).map(([name, input]) => ({
  cwd,
  input,
  platform: 'browser',
  // Polyfills load once the built-ins are frozen. See engine/guest/lazy-polyfills.ts.
  transform: {
    define: name === 'polyfills' || name === 'temporal' ? { 'Object.defineProperty': 'defineOnBuiltIn' } : {},
  },
  output: { file: `dist/guest/${name}.js`, format: 'iife', name: 'guest' },
}))

await build([node, child, ...guests])
