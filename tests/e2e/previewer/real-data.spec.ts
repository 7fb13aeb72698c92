import { once } from 'node:events'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { makeFolder, modstage } from '../../support/cli.ts'
import { expect, paneMod, test } from './previewer.ts'

const TOKEN = `ghp_${'a1B2'.repeat(9)}`

/** A pane whose Load button shows what `work` gives. */
const loader = (work, files) =>
  paneMod(
    `let text = 'nothing'`,
    `<Text>Has {text}.</Text>
    <Button key="load" label="Load" onPress={async () => redraw(value => (text = value))(await (async () => ${work})().catch(() => 'no data'))} />`,
    '',
    files,
  )
const counting = file =>
  JSON.stringify([
    process.execPath,
    '-p',
    `fs.appendFileSync(process.argv[1], 'x'), 'run ' + fs.statSync(process.argv[1]).size`,
    file,
  ])

test('Record saves the real answers of this run, redacted, and the story plays with no grant', async ({
  page,
  previewer,
}) => {
  const cwd = makeFolder({ 'a.txt': 'stale' })
  const mod = loader(`await $.fs.read('a.txt') + ', ' + (await $.process.run(${counting('count')})).stdout.trim()`, {
    'main.stories.json': { steps: [{ command: 'open' }] },
  })
  await previewer.open([mod, '--cwd', cwd, '--allow', 'process'])
  await previewer.click('desktop', 'Load')
  await previewer.shows('Has stale, run 1.')
  await page.getByRole('button', { name: /^Start .*again/ }).click()
  await previewer.shows('Has nothing.')
  writeFileSync(join(cwd, 'a.txt'), `fresh ${TOKEN}`)
  await previewer.click('desktop', 'Load')
  await previewer.shows('run 2.', ['desktop'])

  await page.getByRole('button', { name: 'Record', exact: true }).click()
  await page.getByRole('textbox', { name: 'Story name' }).fill('real')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('status')).toHaveText(/^Saved "real" as .* Replaced 1 key or token.*commit it\.$/)
  expect((await modstage(['render', mod, '--story', 'real'])).stdout).toContain('Has fresh [REDACTED-1], run 2.')
  expect(readFileSync(join(cwd, 'count'), 'utf8')).toBe('xx')
})

test('a process with no fixture is shown in full, run once when allowed, and kept in the story', async ({
  page,
  previewer,
}) => {
  const count = join(makeFolder(), 'count')
  const story = '{\n  // Mine\n  "world": { "env": { "A": "b" } },\n  "steps": [{ "command": "open" }]\n}\n'
  const call = `$.process.run(${counting(count)}, { env: { MODE: 'odd\\u202e' }, stdin: 'typed in' })`
  const mod = loader(`(await ${call}).stdout.trim()`, { 'main.stories.json': story })
  await previewer.open(mod)
  await previewer.click('desktop', 'Load')
  await previewer.shows('Has no data.')
  await previewer.shows(
    /no answer for .*--story main --step '.*"press":"load".*' --record 'main recorded' --cwd . --allow process/,
  )

  const allow = (await previewer.panel('Problems')).getByRole('button', { name: 'Allow once…' })
  const dialog = page.getByRole('dialog', { name: 'Allow once' })
  await allow.click()
  for (const text of [`.size" ${count}`, 'MODE=odd\\u202e', 'typed in', 'main.stories.json'])
    await expect(dialog).toContainText(text)
  await page.keyboard.press('Enter')
  await dialog.getByRole('button', { name: 'Cancel' }).click()
  expect(existsSync(count)).toBe(false)

  await allow.click()
  await dialog.getByRole('button', { name: 'Run and keep' }).click()
  await previewer.shows('Has run 1.')
  expect(readFileSync(count, 'utf8')).toBe('x')
  expect(readFileSync(join(mod, 'main.stories.json'), 'utf8')).toMatch(/\/\/ Mine[^]*"A": "b"[^]*run 1/)
})

test('a kept request and offered files merge into a found story, which keeps its sample project', async ({
  page,
  previewer,
}) => {
  const server = createServer((_, response) => response.end(`news ${TOKEN}`)).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const fetched = `$.http.fetch('http://127.0.0.1:${server.address().port}/', { headers: { accept: 'text/news' } }).then(({ text }) => text)`
  const mod = loader(
    `(await Promise.all([${fetched}, ...['one', 'two', 'package.json'].map(name => $.fs.stat(name).then(() => name))])).join()`,
  )
  await previewer.open(mod)
  await previewer.click('desktop', 'Load')
  const problems = (await previewer.panel('Problems')).getByRole('listitem').filter({ hasText: 'No fixture' })
  await problems.getByRole('button', { name: 'Allow once…' }).click()
  await expect(page.getByRole('dialog', { name: 'Allow once' })).toContainText('accept: text/news')
  await page.getByRole('button', { name: 'Send and keep' }).click()
  for (const left of [2, 1]) {
    await expect(problems).toHaveCount(left)
    await problems.first().getByRole('button', { name: 'Add to story' }).click()
  }
  await previewer.shows('Has news [REDACTED-1],one,two,package.json.', ['desktop'])
  server.close()
})
