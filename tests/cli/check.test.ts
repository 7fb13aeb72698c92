import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { validate } from '../../app/validate/validate.ts'
import { CLI, jsonLines, makeFolder, makeMod, modstage, ROOT } from '../support/cli.ts'
import { edit, editSource, LIST_SOURCE, listMod, OPENED, snap } from '../support/snapshot-mod.ts'
import { spawnSync } from 'node:child_process'

const STORIES = [{ ...OPENED, surfaces: ['terminal'] }]
const TEST = `import { expect, test } from 'claude-code/testing'\ntest('sums', () => expect(1 + 1).toBe(2))`

async function statuses(mod, ...flags) {
  const { code, stdout } = await modstage(['check', mod, '--json', ...flags])
  const report = JSON.parse(stdout)
  expect(report.success).toBe(code === 0)
  return [code, ...['validate', 'test', 'audit', 'snap'].map(part => report[part].status)]
}

describe('check', () => {
  test('skips what a mod does not have, and says how to add baselines', async () => {
    const mod = listMod(STORIES)
    const { code, stdout } = await modstage(['check'], { cwd: mod })
    expect(code).toBe(0)
    expect(stdout).toMatch(
      /SKIP test +No tests\nPASS audit .*\nSKIP snap .*`modstage snap \. --update`.*\ncheck passed\n$/,
    )
    expect(existsSync(join(mod, '__snapshots__'))).toBe(false)
  })

  test('fails for each part by itself, and runs the others', async () => {
    const mod = makeMod(LIST_SOURCE, { 'stories/list.stories.json': STORIES, 'sum.test.ts': TEST })
    await snap(mod, ['--update'])
    expect(await statuses(mod)).toEqual([0, 'pass', 'pass', 'pass', 'pass'])
    const broken = change => {
      const copy = makeFolder()
      cpSync(mod, copy, { recursive: true })
      change(copy)
      return copy
    }
    const locked = broken(copy => writeFileSync(join(copy, 'yarn.lock'), 'modstage@file:../modstage:'))
    expect((await statuses(locked, '--strict')).slice(0, 3)).toEqual([1, 'fail', 'pass'])
    const narrow = broken(copy =>
      editSource(copy, 'paddingLeft={1}', "paddingLeft={1} {...(e.props.bodyColumns < 40 && { width: '14.8%' })}"),
    )
    expect(await statuses(narrow)).toEqual([1, 'pass', 'pass', 'fail', 'pass'])
    expect(await statuses(broken(copy => editSource(copy, 'Shopping', 'Shipping')))).toEqual([
      1,
      'pass',
      'pass',
      'pass',
      'fail',
    ])

    edit(join(mod, 'sum.test.ts'), 'toBe(2)', 'toBe(3)')
    const summary = join(makeFolder(), 'summary.md')
    const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: summary, GITHUB_WORKSPACE: mod }
    const { code, stdout } = await modstage(['check'], { cwd: mod, env })
    expect(code).toBe(1)
    expect(stdout).toContain('::error file=sum.test.ts,line=2,title=sums::')
    expect(stdout).toMatch(/check failed\. .*`modstage test \.`\n$/)
    expect(readFileSync(summary, 'utf8')).toContain('<td>test</td><td>fail</td>')
  })

  test('says once why a mod does not load, and checks the others', async () => {
    const folder = makeFolder()
    cpSync(makeMod('export function register( {\n'), join(folder, 'a'), { recursive: true })
    cpSync(listMod(STORIES), join(folder, 'b'), { recursive: true })
    const { code, stdout, stderr } = await modstage(['check'], { cwd: folder })
    expect(code).toBe(1)
    expect((stdout + stderr).match(/Syntax error/g)).toHaveLength(1)
    expect(stdout).toMatch(/FAIL validate .*will not load.*\n.*\nPASS audit/)
  })
})

test('stories lists the written ones, or the found ones, and ends', async () => {
  const written = await modstage(['stories', listMod([OPENED, { name: 'shut', surfaces: ['mobile'] }]), '--json'])
  expect(jsonLines(written.stdout)).toMatchObject([
    { name: 'opened', mod: 'sample', origin: 'written', steps: OPENED.steps },
    { name: 'shut', surfaces: ['mobile'] },
  ])
  const found = await modstage(['stories'], { cwd: makeMod(LIST_SOURCE) })
  expect(found.stdout).toMatch(/^ {2}\/list {2}\(found: .*\n(.*\n)*To draw one: modstage render \. --story \/list/m)
  expect(await modstage(['stories', listMod([{ stpes: [] }])])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('"steps"'),
  })
})

test.skipIf(process.platform === 'win32')("the guide's files and commands make a mod that passes", async () => {
  const { stdout: guide } = await modstage(['guide'])
  const cwd = makeFolder()
  const script = [`modstage() { "${process.execPath}" "${CLI}" "$@"; }`]
  for (const [, before, language, body] of guide.matchAll(/(.*)\n\n```(\w+)\n([^`]*(?:`[^`]+)*?)```/g)) {
    if (language === 'sh') script.push(body)
    else {
      const file = /`([^`]+)`:$/.exec(before)[1]
      mkdirSync(dirname(join(cwd, file)), { recursive: true })
      script.push(`cat >${file} <<'END'\n${body}END`)
    }
  }
  const { status, stdout, stderr } = spawnSync('bash', ['-ec', script.join('\n')], {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, NO_COLOR: '1', GITHUB_ACTIONS: '' },
  })
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
  expect(stdout).toMatch(/PASS audit +No findings.*\nPASS snap .*\ncheck passed\n$/)
  for (const [page] of guide.matchAll(/docs\/[\w-]+\.md/g)) expect(existsSync(join(ROOT, page))).toBe(true)
})

test("the marketplace's one plugin has one skill, which points to the guide", () => {
  const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8')
  const [{ source }] = JSON.parse(read('.claude-plugin', 'marketplace.json')).plugins
  expect(JSON.parse(read(source, '.claude-plugin', 'plugin.json')).version).toBe(
    JSON.parse(read('package.json')).version,
  )
  expect(read(source, 'skills', 'modstage', 'SKILL.md')).toContain('Run `modstage guide`')
})

test.each([
  ['package-lock.json', '{\n "packages": {\n  "node_modules/modstage": {}\n }\n}', 3],
  ['npm-shrinkwrap.json', '{"packages":{"":{"devDependencies":{"modstage":"file:../x"}}}}', 1],
  ['bun.lock', '{\r\n  "packages": {\r\n    "modstage": ["modstage@github:a/b"],\r\n', 3],
  ['yarn.lock', '"modstage@git+https://example.com/m.git":\n  version "0.1.0"', 1],
  ['pnpm-lock.yaml', 'devDependencies:\n  modstage:\n    specifier: x', 2],
  ['package-lock.json', '{\n"name": "modstage",\n"packages": { "node_modules/modstage-extras": {} } }', undefined],
])('validate looks for modstage in %s', async (file, text, line) => {
  const { report } = await validate(makeMod(LIST_SOURCE, { [file]: text }), false)
  expect(report.success).toBe(true)
  expect(report.manifest.warnings.find(({ path }) => path === file)?.place.line).toBe(line)
})
