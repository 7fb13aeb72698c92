// Node 20 cannot run TypeScript, so the recorder is bundled first. See docs/verify.md.
import { fileURLToPath } from 'node:url'
import { build } from 'rolldown'

const bundle = new URL('../dist/scripts/record-conformance.js', import.meta.url)
await build({
  input: fileURLToPath(new URL('conformance/main.ts', import.meta.url)),
  platform: 'node',
  external: /^[a-z@][^:]*$/,
  output: { file: fileURLToPath(bundle), codeSplitting: false },
})
await import(bundle.href)
