// Bundles what runs in Node to dist/node, and what runs beside a mod to dist/guest.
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
    child: 'engine/host/child.ts',
    index: 'app/api/index.ts',
    playwright: 'app/api/playwright.ts',
  },
  platform: 'node',
  external: id => packages.some(name => id === name || id.startsWith(`${name}/`)),
  output: { dir: 'dist/node', format: 'esm', cleanDir: true, chunkFileNames: '[name]-[hash].js' },
}

/** A mod's context has neither Node nor a module loader, so each of these is one plain script. */
const guests = Object.entries({
  runtime: 'engine/guest/main.ts',
  polyfills: 'engine/guest/polyfills.ts',
  kit: 'engine/guest/kit/main.ts',
}).map(([name, input]) => ({
  cwd,
  input,
  platform: 'browser',
  output: { file: `dist/guest/${name}.js`, format: 'iife', name: 'guest' },
}))

await build([node, ...guests])
