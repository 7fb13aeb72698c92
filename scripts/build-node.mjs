// Bundles what runs in Node to dist/node, the mods' process to dist/child.js, and what runs beside a mod to dist/guest.
// Writes the JSON Schemas to dist/schemas.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'rolldown'
import license from 'rollup-plugin-license'

const cwd = fileURLToPath(new URL('..', import.meta.url))
const manifest = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'))
/** Native code, and packages that find their own files as they run. Everything else is bundled. */
const packages = Object.keys({
  ...manifest.dependencies,
  ...manifest.optionalDependencies,
  ...manifest.peerDependencies,
})

/** Writes the licences of the packages in a bundle beside it. */
const licences = file => license({ cwd, thirdParty: { output: join(cwd, 'dist', `${file}.txt`) } })

const node = {
  cwd,
  input: {
    cli: 'app/cli/main.ts',
    index: 'app/api/index.ts',
    playwright: 'app/api/playwright.ts',
  },
  platform: 'node',
  external: id => packages.some(name => id === name || id.startsWith(`${name}/`)),
  plugins: [licences('node/licences')],
  output: { dir: 'dist/node', format: 'esm', cleanDir: true, chunkFileNames: '[name]-[hash].js' },
}

/** One file with no package to resolve, because every command waits for this process to start. */
const child = {
  cwd,
  input: 'engine/host/child.ts',
  platform: 'node',
  plugins: [licences('child.licences')],
  output: { file: 'dist/child.js' },
}

/** A mod's context has neither Node nor a module loader, so each of these is one plain script. */
const guests = Object.entries({
  runtime: 'engine/guest/main.ts',
  polyfills: 'engine/guest/polyfills.ts',
  temporal: 'engine/guest/temporal.ts',
  'duration-format': 'engine/guest/duration-format.ts',
  kit: 'engine/guest/kit/main.ts',
}).map(([name, input]) => ({
  cwd,
  input,
  platform: 'browser',
  // Polyfills load once the built-ins are frozen. See engine/guest/lazy-polyfills.ts.
  transform: {
    define: name === 'runtime' || name === 'kit' ? {} : { 'Object.defineProperty': 'defineOnBuiltIn' },
  },
  plugins: [licences(`guest/${name}.licences`)],
  output: { file: `dist/guest/${name}.js`, format: 'iife', name: 'guest' },
}))

const schemas = { cwd, input: 'scripts/json-schemas.ts', platform: 'node', write: false }

const [{ output }] = await build([schemas, node, child, ...guests])
const { JSON_SCHEMAS } = await import(`data:text/javascript,${encodeURIComponent(output[0].code)}`)
mkdirSync(join(cwd, 'dist', 'schemas'), { recursive: true })
for (const [name, schema] of Object.entries(JSON_SCHEMAS))
  writeFileSync(join(cwd, 'dist', 'schemas', `${name}.json`), `${JSON.stringify(schema)}\n`)
