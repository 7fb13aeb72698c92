import { execSync, spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { makeFolder, ROOT } from '../support/cli.ts'
import { manifest, packageSource } from '../support/package-source.ts'
import { listMod } from '../support/snapshot-mod.ts'

let packed, project, installed

/** The files that `npm pack` takes, beside the run-time dependencies alone: an install with no network. */
beforeAll(() => {
  const source = packageSource()
  const report = JSON.parse(execSync('npm pack --dry-run --json', { cwd: source, encoding: 'utf8' }))
  packed = Object.values(report)[0].files.map(({ path }) => path)
  project = makeFolder({ 'package.json': { type: 'module' } })
  installed = join(project, 'node_modules', 'modstage')
  for (const file of packed) cpSync(join(source, file), join(installed, file))
  for (const name of Object.keys(manifest.dependencies)) {
    mkdirSync(dirname(join(project, 'node_modules', name)), { recursive: true })
    symlinkSync(join(ROOT, 'node_modules', name), join(project, 'node_modules', name), 'junction')
  }
})

const node = (...args) => spawnSync(process.execPath, args, { cwd: project, encoding: 'utf8' })

test('the package holds the built app, fonts with their licences, types and examples, and no tests', () => {
  for (const wanted of [
    /^dist\/web\/index\.html$/,
    /^assets\/fonts\/.*licen[cs]e/i,
    /^dist\/types\/app\/api\/index\.d\.ts$/,
    /^examples\/file-browser\/\.claude-plugin\//,
  ]) {
    expect(packed).toContainEqual(expect.stringMatching(wanted))
  }
  expect(packed.filter(file => /^tests\/|\.(test|spec)\.|\.modstage\/|^dist\/bench/.test(file))).toEqual([])
})

test('what is bundled has its licence in the package', () => {
  const licences = packed
    .filter(file => /^dist\/.*licences\.(txt|md)$/.test(file))
    .map(file => readFileSync(join(installed, file), 'utf8'))
    .join('\n')
  for (const name of ['react-dom', 'valibot', 'ws', 'core-js']) {
    expect(manifest.dependencies).not.toHaveProperty(name)
    expect(licences).toContain(name)
  }
})

test('installed, it snapshots and tests a mod', () => {
  const cli = join(installed, 'bin', 'modstage.js')
  expect(node(cli, 'snap', listMod(), '--update').stdout).toContain('4 written')
  expect(node(cli, 'test', join(installed, 'examples', 'command-guard')).stdout).toContain('5 passed')
})

test('its Node API lists, draws and snapshots stories', () => {
  const script = `
    import { listStories, render, snap } from 'modstage'
    const mod = process.argv[1]
    const [{ name }] = await listStories(mod)
    const { output } = await render({ mod, story: name })
    const { results } = await snap({ mod, surfaces: ['terminal'] })
    console.log(JSON.stringify([name, output.split('\\n')[0], results[0].status]))`
  expect(JSON.parse(node('--input-type=module', '--eval', script, listMod()).stdout)).toEqual([
    'opened',
    ' Shopping',
    'missing',
  ])
})

test('without the build, it says what to do', () => {
  const folder = makeFolder({ 'package.json': { type: 'module' } })
  cpSync(join(ROOT, 'bin'), join(folder, 'bin'), { recursive: true })
  expect(node(join(folder, 'bin', 'modstage.js'))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('npm run build'),
  })
})
