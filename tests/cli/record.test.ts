import { once } from 'node:events'
import { appendFileSync, chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { makeFolder, makeMod, modstage } from '../support/cli.ts'

/** A mod whose `/go` draws what `work` gives. `run(code)` is what Node prints for that code. */
const modThat = (work, files) =>
  makeMod(
    `let lines = []
export function register(on) {
  on('session.start', async ($, e, next) => (await $.command.register({ name: 'go', description: 'Go' }), next(e)))
  on('command.run', { command: 'go' }, async ($, e) => {
    const run = async (code, ...args) => (await $.process.run([${JSON.stringify(process.execPath)}, '-p', code, '--', ...args])).stdout.trim()
    lines = await (async () => { ${work} })().catch(() => ['no data'])
    await $.ui.open({ id: 'pane' })
    return {}
  })
  on('ui.render', { component: 'Pane' }, async ($, e) => {
    const { Box, Text } = $.ui.resolve(e)
    return <Box flexDirection="column">{lines.map(line => <Text>{line}</Text>)}</Box>
  })
}`,
    files,
  )

const GO = ['--step', '{"command":"go"}']
const render = (mod, ...args) =>
  modstage(['render', '.', ...args], { cwd: mod, env: { DEPLOY_TOKEN: 'env-Zq81xk20Lm' } })
const stored = mod =>
  Object.fromEntries(
    readdirSync(join(mod, 'stories'), { recursive: true, withFileTypes: true })
      .filter(entry => entry.isFile())
      .map(({ parentPath, path, name }) => [name, readFileSync(join(parentPath ?? path, name), 'utf8')]),
  )

async function serve(answer) {
  const server = createServer(answer).listen(0, '127.0.0.1')
  onTestFinished(() => void server.close())
  await once(server, 'listening')
  return { server, url: `http://127.0.0.1:${server.address().port}` }
}

test('a recording plays with no grant, never falls back to the real thing, and names its nearest answer', async () => {
  const items = Array.from({ length: 40 }, (_, id) => ({ id, title: `item ${id}` }))
  const { server, url } = await serve((_, response) => response.end(JSON.stringify({ items })))
  const cwd = makeFolder({
    'notes.md': 'from the folder',
    'src/a.test.ts': 'line\n'.repeat(30),
    'unread.txt': 'never read',
  })
  const mod = modThat(`
    const count = () => run("fs.appendFileSync('count', 'x'), 'run ' + fs.statSync('count').size", ...e.args.split(' '))
    const body = (await $.http.fetch('${url}/items')).text
    return [
      await $.fs.read('notes.md'), (await $.fs.list('.')).map(each => each.name).filter(name => name !== 'count').join(),
      'absent ' + !(await $.fs.exists('nothing')), (await $.fs.read('src/a.test.ts')).length + ' and ' + body.length, await count(), await count(),
    ]`)
  const grants = ['--cwd', cwd, '--allow', 'process,net']
  const recorded = await render(mod, ...grants, ...GO, '--record', 'real')
  expect(recorded).toMatchObject({ code: 0, stderr: 'Saved "real" as stories/real.stories.json.\n' })
  for (const text of [
    'from the folder',
    'notes.md,src,unread.txt',
    'absent true',
    `150 and ${JSON.stringify({ items }).length}`,
    'run 1',
    'run 2',
  ])
    expect(recorded.stdout).toContain(text)
  const files = stored(mod)
  expect(Object.values(files)).toEqual(
    expect.arrayContaining(['line\n'.repeat(30), JSON.stringify({ items }, null, 2)]),
  )
  expect(Object.values(files).join()).not.toContain('never read')
  expect(files['real.stories.json']).toContain('"unread.txt": { "size": 10 }')
  expect(Object.keys(files).filter(name => name.endsWith('.ts'))).toEqual([])

  const missed = await render(mod, ...grants, '--story', 'real', '--step', '{"command":"go other"}')
  expect(missed.stderr).toMatch(/has no fixture for .* other\. The nearest is .*size --/)
  expect(missed.stderr).toContain('--allow process,net')
  expect(readFileSync(join(cwd, 'count'), 'utf8')).toBe('xx')

  server.close()
  rmSync(cwd, { recursive: true })
  expect(await render(mod, '--story', 'real')).toEqual({ ...recorded, stderr: '' })
})

test('secrets and home paths are replaced before anything is written, and the user is told', async () => {
  const { url } = await serve((request, response) => {
    response.setHeader('set-cookie', 'id=cookie-value; Path=/').setHeader('x-api-key', 'header-K3y-0192')
    response.end(`{"sent":${JSON.stringify(request.headers['x-thing'])},"owner":"ada@corp.example.org"}`)
  })
  const cwd = makeFolder({
    token: 'lone-T0ken-55aa\n',
    '.env': 'DB_PASSWORD = p4ss!word#1\n',
    'old.ini': Buffer.from('caf\xe9\npassword=latin-S3cret\n', 'latin1'),
    'wide.ini': Buffer.from('\ufeffpassword=wide-S3cret\n', 'utf16le'),
    'store.db': Buffer.from('\0\x01api_key=binary-S3cret-77\0'),
  })
  const mod = modThat(`
    const password = (await $.fs.read('.env')).split(' = ')[1].trim()
    for (const name of ['old.ini', 'wide.ini', 'store.db']) await $.fs.read(name, { as: 'bytes' }).catch(() => {})
    const { text } = await $.http.fetch('${url}/?q=' + encodeURIComponent(password), { headers: { 'x-thing': password } })
    return [await $.fs.read('token'), text, await run('os.homedir() + "/x " + process.env.DEPLOY_TOKEN', '--token', await $.env.get('API_KEY'))]`)
  const set = JSON.stringify({ world: { env: { API_KEY: 'given-K3y-4471' } } })
  const { stdout, stderr, code } = await render(
    mod,
    '--cwd',
    cwd,
    '--allow',
    'process,net',
    ...GO,
    '--set',
    set,
    '--record',
    'real',
  )
  expect({ code, stdout }).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('/home/dev/x REDACTED-DEPLOY_TOKEN'),
  })
  expect(stderr).toMatch(
    /Replaced \d+ keys and tokens.*1 e-mail address.*1 home path.*REDACTED-DEPLOY_TOKEN.*store\.db/,
  )
  expect(stderr).not.toContain('ends differently')
  const { files } = JSON.parse(stored(mod)['real.stories.json']).world.recorded
  const decoded = Object.values(files).map(each =>
    Buffer.from(each?.base64 ?? '', 'base64')
      .toString('latin1')
      .replaceAll('\0', ''),
  )
  const all = [stdout, stderr, ...Object.values(stored(mod)), ...decoded].join()
  for (const secret of ['cookie-value', 'K3y', 'T0ken', 'p4ss', 'S3cret', 'Zq81', 'ada@', `${homedir()}/x`])
    expect(all).not.toContain(secret)
})

test('the command that a frame gives records the story, and doing it again refreshes it', async () => {
  const mod = modThat(`return [await run("fs.readFileSync('data', 'utf8')")]`, { data: 'first\n'.repeat(20) })
  const [, command] = /To record real answers, run: modstage (.*)/.exec((await render(mod)).stderr)
  const recordAgain = () =>
    modstage(
      command.match(/'[^']*'|\S+/g).map(word => word.replaceAll("'", '')),
      { cwd: mod },
    )
  await recordAgain()
  expect((await render(mod)).stdout).toContain('first')

  const file = join(
    mod,
    'stories',
    Object.keys(stored(mod)).find(name => name.endsWith('.json')),
  )
  writeFileSync(file, readFileSync(file, 'utf8').replace('{', '{\n  // Narrow on purpose\n  "columns": 90,'))
  writeFileSync(join(mod, 'data'), 'second')
  expect((await recordAgain()).stdout).toContain('second')
  expect(readFileSync(file, 'utf8')).toContain('// Narrow on purpose\n  "columns": 90,')
  expect(Object.values(stored(mod)).join()).not.toContain('first')
})

test('a written story gains a recording in place, and is never replaced', async () => {
  const text =
    '[\r\n\t{ "name": "other" },\r\n\t// Mine\r\n\t{\r\n\t\t"name": "mine",\r\n\t\t"steps": [{ "command": "go" }],\r\n\t},\r\n]\r\n'
  const mod = modThat(`return [await $.fs.read('a.txt'), await run('1 + 1')]`, {
    'stories/all.stories.json': `\ufeff${text}`,
  })
  const cwd = makeFolder({ 'a.txt': 'real text' })
  const refused = await render(mod, '--cwd', cwd, ...GO, '--record', 'mine')
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('was not recorded') })
  expect((await render(mod, '--cwd', cwd, '--allow', 'process', '--record', 'mine')).stdout).toContain('real text')
  const saved = stored(mod)
  expect(saved['all.stories.json']).toMatch(/^\[\r\n\t\{ "name": "other" \},\r\n\t\/\/ Mine\r\n/)
  expect(saved['all.stories.json']).not.toMatch(/[^\r]\n/)

  appendFileSync(join(cwd, 'a.txt'), ' changed')
  const forgetful = await render(mod, '--cwd', cwd, '--record', 'mine')
  expect(forgetful).toMatchObject({ code: 2, stderr: expect.stringContaining('--allow process') })
  const mistaken = await render(mod, '--step', '{"press":"nothing"}', '--record', 'new')
  expect(mistaken.code).toBe(1)
  expect(stored(mod)).toEqual(saved)
})

test.skipIf(process.platform === 'win32')(
  'what was made up for a found story gives way to the real answer',
  async () => {
    const mod = modThat(
      `return JSON.parse((await $.process.run(['gh', 'pr', 'list', '--json', 'title'])).stdout).map(pr => pr.title)`,
    )
    const bin = makeFolder({ gh: `#!/bin/sh\necho '[{"title":"really mine"}]'\n` })
    chmodSync(join(bin, 'gh'), 0o755)
    const { stdout } = await modstage(['render', mod, '--allow', 'process', '--record', 'real'], { env: { PATH: bin } })
    expect(stdout).toContain('really mine')
  },
)

test('a sensitive option is not copied from a story into its recording', async () => {
  const token = { type: 'string', title: 'Token', description: 'Yours', sensitive: true }
  const mod = modThat("return ['ready']", {
    '.claude-plugin/plugin.json': JSON.stringify({ name: 'sample', userConfig: { token } }),
    'mine.stories.json': JSON.stringify({ options: { token: 'swordfish' }, steps: [{ command: 'go' }] }),
  })
  expect(await render(mod, '--story', 'mine', '--record', 'copy')).toMatchObject({ code: 0 })
  expect(JSON.parse(stored(mod)['copy.stories.json']).options).toEqual({ token: 'sample' })
})
