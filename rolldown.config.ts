import { existsSync } from 'node:fs'
import { defineConfig, type RolldownOptions } from 'rolldown'
import manifest from './package.json' with { type: 'json' }

const packages = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }).concat('@playwright/test')
const present = (entries: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(entries).filter(([, file]) => existsSync(file)))

const node: RolldownOptions = {
  input: present({
    cli: 'app/cli/main.ts',
    child: 'engine/host/child.ts',
    index: 'app/api/index.ts',
    playwright: 'app/api/playwright.ts',
  }),
  platform: 'node',
  external: id => packages.some(name => id === name || id.startsWith(`${name}/`)),
  output: { dir: 'dist/node', format: 'esm', cleanDir: true, chunkFileNames: '[name]-[hash].js' },
}

/** Scripts that run beside a mod, in a context that has neither Node nor a module loader. */
const guests = Object.entries(
  present({ runtime: 'engine/guest/main.ts', polyfills: 'engine/guest/polyfills.ts', kit: 'engine/guest/kit/main.ts' }),
).map(([name, input]): RolldownOptions => ({
  input,
  platform: 'browser',
  output: { file: `dist/guest/${name}.js`, format: 'iife', name: 'guest' },
}))

export default defineConfig([node, ...guests])
