import { spawn } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))
export const CLI = join(ROOT, 'bin', 'modstage.js')
export const fixture = (...parts) => join(ROOT, 'tests', 'fixtures', ...parts)

/** Runs the built CLI to its end. */
export function modstage(args, { cwd = ROOT, env = {} } = {}) {
  const quiet = { NO_COLOR: '1', GITHUB_ACTIONS: '', GITHUB_STEP_SUMMARY: '' }
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: { ...process.env, ...quiet, ...env } })
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', text => (output[name] += text))
  return new Promise((resolve, reject) => child.on('error', reject).on('close', code => resolve({ ...output, code })))
}

export const jsonLines = text =>
  text
    .split('\n')
    .filter(Boolean)
    .map(line => JSON.parse(line))

let scratch
/** A throwaway folder with these files. A value that is neither text nor bytes is written as JSON. */
export function makeFolder(files = {}) {
  if (!scratch) {
    scratch = realpathSync(mkdtempSync(join(process.env.MODSTAGE_TEST_TMP ?? tmpdir(), 'modstage-test-')))
    process.on('exit', () => rmSync(scratch, { recursive: true, force: true }))
  }
  const folder = mkdtempSync(join(scratch, 'case-'))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(
      join(folder, name),
      typeof content === 'string' || content instanceof Uint8Array ? content : JSON.stringify(content),
    )
  }
  return folder
}

/** A throwaway mod named `sample`, with this source as `hooks/register.tsx`. */
export const makeMod = (source, files = {}) =>
  makeFolder({
    '.claude-plugin/plugin.json': { name: 'sample', version: '1.0.0', description: 'A mod made by a test' },
    'hooks/hooks.json': { modules: ['./register.tsx'] },
    'hooks/register.tsx': source,
    ...files,
  })
