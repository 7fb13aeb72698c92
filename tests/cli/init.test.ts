import { execFileSync, execSync, spawnSync } from 'node:child_process'
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { PNG } from 'pngjs'
import { describe, expect, test } from 'vitest'
import { ownSource } from '../../app/init/own-source.ts'
import { readSource } from '../../app/init/source.ts'
import { workflow } from '../../app/init/workflow.ts'
import { labelPng } from '../../app/snapshots/baseline/png-label.ts'
import { makeFolder, makeMod, modstage, ROOT } from '../support/cli.ts'
import { packageSource } from '../support/package-source.ts'
import { runWorkflow } from '../support/run-workflow.ts'
import { edit, editSource, LIST_SOURCE, listMod, OPENED, snap } from '../support/snapshot-mod.ts'

const WORKFLOW = join('.github', 'workflows', 'modstage.yml')
const FROM = ['--from', 'acme/modstage@v1']
const read = (...path) => readFileSync(join(...path), 'utf8')
const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim()

function repositoryWith(mods, files = {}) {
  const repository = makeFolder(files)
  git(repository, 'init')
  for (const [path, mod] of Object.entries(mods)) cpSync(mod, join(repository, path), { recursive: true })
  return repository
}

describe('init', () => {
  test('writes stories that snap can play, and keeps the baselines outside the plugin', async () => {
    const repository = repositoryWith({ 'my mods/list': makeMod(LIST_SOURCE) })
    const mod = join(repository, 'my mods', 'list')
    expect((await modstage(['init', mod, ...FROM])).code).toBe(0)

    const { $schema, stories } = JSON.parse(read(mod, 'stories', 'starter.stories.json'))
    expect(stories[0]).toMatchObject({ version: 1, steps: [{ command: 'list' }] })
    expect(read(mod, 'stories', $schema)).toContain('modstage stories')
    expect(read(repository, JSON.parse(read(repository, 'modstage.config.json')).$schema)).toContain('pictures')
    expect((await snap(mod, ['--update', '--surface', 'terminal'])).statuses).toEqual(stories.map(() => 'written'))
    expect(readdirSync(join(repository, 'snapshots'))).toEqual(['sample'])
    expect(existsSync(join(mod, '__snapshots__'))).toBe(false)
    expect(read(repository, WORKFLOW)).toContain(
      '- uses: acme/modstage@v1\n        with:\n          path: "my mods/list"',
    )
  })

  test('overwrites nothing, and writes no config where the repository is the plugin', async () => {
    const files = { 'stories/starter.stories.json': '{ "name": "mine" }', '.github/workflows/modstage.yml': '# mine' }
    const mod = makeMod(LIST_SOURCE, { '.git/HEAD': '', ...files })
    expect((await modstage(['init', mod, ...FROM])).stdout).toContain('its users get them too')
    for (const [file, content] of Object.entries(files)) expect(read(mod, file)).toBe(content)
    expect(existsSync(join(mod, 'modstage.config.json'))).toBe(false)
  })

  test('writes nothing for a source that a runner cannot reach, and says what to pass', async () => {
    const mod = makeMod(LIST_SOURCE)
    expect(await modstage(['init', mod, '--from', ROOT])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('OWNER/REPO@REF'),
    })
    expect(readdirSync(mod).toSorted()).toEqual(['.claude-plugin', 'hooks'])
  })
})

const SOURCES = {
  'acme/modstage@v1': { kind: 'github', repository: 'acme/modstage', ref: 'v1' },
  'github:acme/modstage': { kind: 'github', repository: 'acme/modstage' },
  'git+ssh://git@github.com/acme/modstage.git#0a1b2c3': { kind: 'github', repository: 'acme/modstage', ref: '0a1b2c3' },
  'https://github.com/acme/mod.stage/': { kind: 'github', repository: 'acme/mod.stage' },
  'git+https://example.com/a/modstage.git#next': {
    kind: 'git',
    url: 'https://example.com/a/modstage.git',
    ref: 'next',
  },
  'https://github.com/a/b/releases/download/v1/modstage.tgz': {
    kind: 'download',
    url: 'https://github.com/a/b/releases/download/v1/modstage.tgz',
  },
}

describe("a workflow's source", () => {
  test.each(Object.entries(SOURCES))('%s', (text, source) => expect(readSource(text, makeFolder())).toEqual(source))

  test.each([
    ['git+file:///home/dev/modstage', 'this machine'],
    ['tools/modstage.tgz', 'no such file'],
    ['modstage', 'no such file'],
    ['git@example.com:a/modstage.git', 'https'],
    ['https://localhost/modstage.git', 'public'],
    ['https://me:hunter2@example.com/modstage.git', 'password'],
    ['acme/modstage@--upload-pack=x', 'not a branch'],
  ])('%s is refused', (text, why) => expect(() => readSource(text, makeFolder())).toThrow(why))

  test('a tarball that git ignores is refused', () => {
    const repository = repositoryWith({}, { '.gitignore': '*.tgz', 'modstage.tgz': '' })
    expect(() => readSource(join(repository, 'modstage.tgz'), repository)).toThrow('git ignores it')
  })

  test("is by default a clone's remote, at the last commit that the remote has", () => {
    const upstream = repositoryWith({})
    git(upstream, 'commit', '--allow-empty', '-m', 'pushed')
    const clone = makeFolder()
    git(clone, 'clone', upstream, '.')
    git(clone, 'commit', '--allow-empty', '-m', 'not pushed')
    expect(ownSource(clone)).toBeUndefined()
    git(clone, 'remote', 'set-url', 'origin', 'https://token@github.com/acme/modstage.git')
    expect(ownSource(clone)).toEqual({
      kind: 'github',
      repository: 'acme/modstage',
      ref: git(upstream, 'rev-parse', 'HEAD'),
    })
  })

  test('or where npm installed it from', () => {
    const installed = resolved =>
      join(makeFolder({ '.package-lock.json': { packages: { 'node_modules/modstage': { resolved } } } }), 'modstage')
    expect(ownSource(installed('git+ssh://git@github.com/acme/modstage.git#abc'))).toMatchObject({ ref: 'abc' })
    expect(ownSource(installed('file:../modstage-0.1.0.tgz'))).toBeUndefined()
  })
})

test.skipIf(spawnSync('actionlint', ['--version']).error)('actionlint passes every workflow', () => {
  const sources = [...Object.values(SOURCES), { kind: 'tarball', path: 'a b.tgz' }, { kind: 'folder', path: 'tool' }]
  const workflows = sources.map((source, index) => [`.github/workflows/${index}.yml`, workflow('my ${{ mods', source)])
  const repository = repositoryWith(
    {},
    {
      ...Object.fromEntries(workflows),
      '.github/workflows/ci.yml': read(ROOT, '.github', 'workflows', 'ci.yml'),
      'tool/action.yml': read(ROOT, 'action.yml'),
    },
  )
  expect(spawnSync('actionlint', { cwd: repository, encoding: 'utf8' })).toMatchObject({ stdout: '', status: 0 })
})

test.skipIf(process.platform === 'win32')(
  'the workflow checks every mod of a marketplace that has no package.json, and builds modstage once',
  async () => {
    const stories = [{ ...OPENED, surfaces: ['terminal'] }]
    const plugins = ['one', 'two'].map(name => ({ name, source: `./plugins/${name}` }))
    const repository = repositoryWith(
      { 'plugins/one': listMod(stories), 'plugins/two': listMod(stories) },
      { '.claude-plugin/marketplace.json': { name: 'market', plugins } },
    )
    for (const { name, source } of plugins)
      edit(join(repository, source, '.claude-plugin', 'plugin.json'), 'sample', name)
    const source = packageSource()
    const tarball = execSync('npm pack --silent', { cwd: source, encoding: 'utf8' }).trim()
    cpSync(join(source, tarball), join(repository, tarball))
    await modstage(['init', 'plugins/one', '--from', tarball], { cwd: repository })
    await snap(repository, ['--update'])
    const png = join(repository, 'snapshots', 'one', 'opened', 'terminal.dark.png')
    const unlabelled = PNG.sync.write(PNG.sync.read(readFileSync(png)))
    writeFileSync(png, labelPng(unlabelled, 'darwin-arm64, Chromium 1'))
    git(repository, 'add', '.')
    git(repository, 'commit', '-m', 'Add two mods')

    const cache = makeFolder()
    function push() {
      const workspace = makeFolder()
      git(workspace, 'clone', repository, '.')
      return { ...runWorkflow(workspace, cache), changed: git(workspace, 'status', '--porcelain') }
    }
    const green = push()
    expect(green, green.log).toMatchObject({ hasFailed: false, changed: '' })
    expect(green.log).toContain('## Install modstage')
    expect(green.summary).toContain('2 snapshots: 2 passed')
    expect(green.summary).toContain('Pixels were skipped for 1')
    expect(green.summary).toContain('(https://example.com/modstage-stories.html)')
    expect(Object.keys(green.artifacts)).toEqual(['modstage-stories.html'])

    editSource(join(repository, 'plugins', 'two'), 'Shopping', 'Shipping')
    git(repository, 'commit', '--all', '-m', 'Break the second')
    const red = push()
    expect(red.hasFailed).toBe(true)
    expect(red.log).not.toContain('## Install modstage')
    expect(red.log).toContain('::error file=snapshots/two/opened/terminal.dark.txt')
    expect(red.summary).toContain('[What changed](https://example.com/modstage-report.html)')
    expect(red.artifacts['modstage-report.html']).toContain('Shipping')
  },
)
