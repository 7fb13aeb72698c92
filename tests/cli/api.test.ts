import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { openSession } from 'modstage'
import { beforeAll, expect, test } from 'vitest'
import { makeFolder, ROOT } from '../support/cli.ts'
import { todoMod } from '../support/todo-mod.ts'

const read = file => readFileSync(join(ROOT, file), 'utf8')
/** Each block of code in the page whose first line names its file. */
const snippets = Object.fromEntries(
  Array.from(read('docs/api.md').matchAll(/^```[jt]s\n\/\/ (\S+)\n(.*?)^```/gms), ([, file, code]) => [file, code]),
)
let project

/** A new project with the snippets, an example mod, and modstage beside its run-time dependencies alone. */
beforeAll(() => {
  project = makeFolder({
    'package.json': {},
    'file-browser/tests/own.test.ts': "import 'claude-code/testing'",
    ...snippets,
  })
  cpSync(join(ROOT, 'examples', 'file-browser'), join(project, 'file-browser'), { recursive: true })
  for (const name of ['package.json', 'dist', 'assets'])
    cpSync(join(ROOT, name), join(project, 'node_modules', 'modstage', name), { recursive: true })
  for (const name of [
    ...Object.keys(JSON.parse(read('package.json')).dependencies),
    '@playwright/test',
    '@types/node',
  ]) {
    mkdirSync(dirname(join(project, 'node_modules', name)), { recursive: true })
    symlinkSync(join(ROOT, 'node_modules', name), join(project, 'node_modules', name), 'junction')
  }
})

const node = (...args) => spawnSync(process.execPath, args, { cwd: project, encoding: 'utf8' })

function compile(files, compilerOptions) {
  const options = { strict: true, noEmit: true, module: 'preserve', skipLibCheck: false, ...compilerOptions }
  writeFileSync(join(project, 'check.json'), JSON.stringify({ files, compilerOptions: options }))
  return node(join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc'), '--project', 'check.json')
}

test("the types compile with neither Node's nor the DOM's, as in a mod's own project", () => {
  const compiled = compile(['file-browser/stories/browser.stories.ts'], { lib: ['es2022'], types: [] })
  expect(compiled).toMatchObject({ stdout: '', status: 0 })
})

test("the docs' snippets compile", () => {
  const compiled = compile(Object.keys(snippets), { checkJs: true, types: ['node'] })
  expect(compiled).toMatchObject({ stdout: '', status: 0 })
})

test.each([
  ['render.mjs', 'priceOf'],
  ['session.mjs', 'README.md'],
])("the docs' %s runs", (file, printed) => {
  expect(node(file)).toMatchObject({ stderr: '', status: 0, stdout: expect.stringContaining(printed) })
})

test("the docs' Playwright config and test run as pasted", () => {
  const cli = join(ROOT, 'node_modules', '@playwright', 'test', 'cli.js')
  const run = node(cli, 'test', '--update-snapshots', '--workers=1', '--reporter=dot')
  expect(run).toMatchObject({ stdout: expect.stringContaining('4 passed'), status: 0 })
})

test('a live session steps, outlives a step that cannot be played, and closes', async () => {
  const session = await openSession({ mod: todoMod(), story: 'added' })
  try {
    await expect(session.step({ press: 'nothing' })).rejects.toMatchObject({
      message: expect.stringMatching(/nothing/),
    })
    await expect(session.step({ pres: 'add' })).rejects.toMatchObject({ fix: 'Did you mean "press"?' })
    const { events } = await session.step({ press: 'add' })
    expect(events).toMatchObject([{ event: 'ui.press', element: 'add' }])
    expect(await session.text()).toMatch(/^ 3 items, 0 ticks/)
    expect(await session.explain()).toContain('{"press":"add"}')
    expect([session.frame().surface, session.faults()]).toEqual(['terminal', []])
  } finally {
    await session.close()
  }
  await expect(session.text()).rejects.toThrow('closed')
  await expect(session.step({ press: 'add' })).rejects.toThrow('closed')
})
