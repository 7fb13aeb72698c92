import { renameSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { makeFolder } from '../../support/cli.ts'
import { COUNTER, counterMod, edit, expect, paneMod, sourceOf, SURFACES, test } from './previewer.ts'

test('each way of saving reloads a linked folder, and keeps your place', async ({ previewer }) => {
  const mod = counterMod()
  const link = join(makeFolder(), 'linked 모드')
  symlinkSync(mod, link, 'junction')
  await previewer.open(link)
  await previewer.click('terminal', 'More')
  await previewer.shows('Total 1')
  await previewer.type('/add 4')
  await previewer.shows('Total 5')

  edit(mod, 'Total', 'Sum')
  await previewer.shows('Sum 5')
  for (const word of ['Renamed', 'Again']) {
    writeFileSync(`${sourceOf(mod)}.tmp`, COUNTER.replace('Total', word))
    renameSync(`${sourceOf(mod)}.tmp`, sourceOf(mod))
    await previewer.shows(`${word} 5`)
  }
  for (let save = 1; save <= 20; save++) {
    writeFileSync(sourceOf(mod), COUNTER.replace('Total', `Burst${save}`))
    await new Promise(resolve => setTimeout(resolve, save))
  }
  await previewer.shows('Burst20 5')
})

test('an error shows over the last good frame with its line, and the next save recovers', async ({
  page,
  previewer,
}) => {
  const mod = counterMod()
  const server = await previewer.open(mod, '?story=at seven')
  await previewer.shows('Total 7')
  const alert = page.getByRole('alert')
  const breakages = [
    ['let count = 0', 'let count = = 0', 'register.tsx:1'],
    ["  on('session.start'", "  missing()\n  on('session.start'", 'missing is not defined'],
  ]
  for (const [from, to, words] of breakages) {
    edit(mod, from, to)
    await expect(alert).toContainText(words)
    await expect(alert.locator('[aria-current]')).toContainText(to.split('\n')[0])
    await previewer.shows('Total 7')
    edit(mod, to, from)
    await expect(alert).toHaveCount(0)
  }
  expect(server.output.stderr).toContain('register.tsx:1')
  expect(server.output.stderr).not.toMatch(/\.js:\d/)
})

test('starts on a broken manifest, and recovers when it is mended', async ({ page, previewer }) => {
  const mod = counterMod({ '.claude-plugin/plugin.json': '{\n  "name": sample\n}' })
  await previewer.open(mod)
  await expect(page.getByRole('alert')).toContainText('plugin.json:2')
  writeFileSync(join(mod, '.claude-plugin', 'plugin.json'), '{ "name": "sample" }')
  await previewer.shows('Total 0')
  await expect(page.getByRole('alert')).toHaveCount(0)
})

test('a refusal shows in each frame with the path to its node', async ({ previewer }) => {
  const mod = counterMod()
  edit(mod, '<Text>Total', '<Text bold="very">Total')
  await previewer.open(mod)
  for (const surface of SURFACES) {
    await expect(previewer.on(surface).getByRole('alert')).toContainText(
      /sample: ui\.render \(Pane\) refused: .*; the engine drew its own/,
    )
    await expect(previewer.on(surface).getByRole('alert')).toContainText('Box > Text[0]')
  }
  await expect((await previewer.panel('Problems')).getByRole('listitem').first()).toContainText('all four')
})

test('an endless loop is stopped and named, and the page goes on', async ({ page, previewer }) => {
  const mod = counterMod()
  edit(mod, 'count += Number(e.args)', 'while (e.args === "0");\n count += Number(e.args)')
  await previewer.open(mod)
  await previewer.shows('Total 0')
  await previewer.type('/add 0')
  await expect(previewer.on('terminal').getByRole('alert')).toContainText(/sample.*command\.run/, { timeout: 90_000 })
  await page.getByRole('button', { name: 'at seven' }).click()
  await previewer.shows('Total 7')
})

test('reconnects when the server restarts, and keeps your story, your place and your prompt', async ({
  page,
  previewer,
}) => {
  const mod = counterMod()
  const server = await previewer.open(mod)
  await previewer.click('terminal', 'More')
  await previewer.shows('Total 1')
  await expect(page.getByRole('slider', { name: 'Step' })).toHaveValue('2')
  await server.stop()
  await expect(page.getByRole('status')).toContainText('modstage has stopped')
  for (const name of ['Record', 'at seven', '+1s']) await expect(page.getByRole('button', { name })).toBeDisabled()
  await previewer.type('/add 5')
  edit(mod, 'Total', 'Sum')
  await previewer.start([mod, '--story', 'at seven'], server.port)
  await previewer.shows('Sum 1')
  await expect(page.getByRole('status')).toBeEmpty()
  await page.getByRole('textbox', { name: 'Prompt', exact: true }).press('Enter')
  await previewer.shows('Sum 6')
})

test('saving a file that the mod reads reloads it, in its own folder and under --cwd', async ({ previewer }) => {
  const project = makeFolder({ 'notes.txt': 'first note' })
  const rows = `<Text>{await $.fs.read($.plugin.root + '/words.txt')}, {await $.fs.read('notes.txt')}</Text>`
  const mod = paneMod('', rows, '', { 'words.txt': 'old words' })
  await previewer.open([mod, '--cwd', project])
  await previewer.shows('old words, first note')
  writeFileSync(join(mod, 'words.txt'), 'new words')
  await previewer.shows('new words, first note')
  writeFileSync(join(project, 'notes.txt'), 'second note')
  await previewer.shows('new words, second note')
})
