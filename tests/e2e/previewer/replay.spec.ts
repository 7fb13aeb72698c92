import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { modstage } from '../../support/cli.ts'
import { counterMod, edit, expect, paneMod, SURFACES, test } from './previewer.ts'

const storyIn = (mod, file) => JSON.parse(readFileSync(join(mod, 'stories', `${file}.stories.json`), 'utf8'))
const rendered = async (mod, story, surface) =>
  (await modstage(['render', mod, '--story', story, ...(surface ? ['--surface', surface] : [])])).stdout

test('a draft that is kept by onInput reaches every linked surface', async ({ page, previewer }) => {
  const mod = paneMod(
    `let draft = '', items = []`,
    `<Input key="draft" placeholder="New item" value={draft} onInput={redraw(text => (draft = text))} onSubmit={() => {}} />
    <Button label="Add" onPress={redraw(() => (items.push(draft), (draft = '')))} />
    <Text>Items [{items.join('|')}]</Text>`,
  )
  await previewer.open(mod)
  await previewer.on('desktop').getByRole('textbox').pressSequentially('milk')
  await previewer.on('desktop').getByRole('button', { name: 'Add' }).click()
  await previewer.shows('Items [milk]')
  await previewer.click('terminal', 'New item')
  await page.keyboard.type('tea')
  await previewer.click('terminal', 'Add')
  await previewer.shows('Items [milk|tea]')
  edit(mod, 'Items', 'List')
  await previewer.shows('List [milk|tea]')
})

test('a choice, a twin Button and a closed pane are the same everywhere, also after rows have moved', async ({
  previewer,
}) => {
  const mod = paneMod(
    `let size = 'small', pressed = []`,
    `<Text>Chose {size}, pressed [{pressed.join()}]</Text>
    <Select key="size" options={['small', 'medium', 'large'].map(value => ({ value }))} value={size} onSelect={redraw(value => (size = value))} />
    {[1, 2, 3].map(n => <Box columnGap={1}><Text>row{n}</Text><Button label="Go" onPress={redraw(() => pressed.push(n))} /></Box>)}`,
  )
  await previewer.open(mod)
  await previewer.click('terminal', '▾')
  await previewer.click('terminal', 'large')
  await previewer.on('vscode').getByRole('button', { name: 'Go' }).nth(2).click()
  await previewer.shows('Chose large, pressed [3]')
  edit(mod, '<Text>Chose', '<Text>one</Text><Text>two</Text><Text>Picked')
  await previewer.shows('Picked large, pressed [3]')
  await previewer.on('desktop').getByRole('button', { name: 'Close pane' }).click()
  for (const surface of SURFACES) await expect(previewer.on(surface)).not.toContainText('Picked')
})

test('no wheel tick and no second is left out of a save, a change of theme, a reload or a recording', async ({
  page,
  previewer,
}) => {
  const mod = paneMod(
    `let pages = 0, seconds = 0`,
    `<Text>Page {pages} after {seconds} s.</Text>`,
    `on('ui.scroll', $ => (pages++, $.ui.invalidate('ui.render'), {}))
    on('command.run', { command: 'open' }, ($, e, next) => {
      $.clock.every(1000, () => seconds < 4 && (seconds++, $.ui.invalidate('ui.render')))
      return next(e)
    })`,
  )
  await previewer.open(mod)
  await previewer.shows('after 4 s')
  await page.getByRole('button', { name: 'Pause the clock' }).click()
  await previewer.point('terminal', 'Page')
  for (let tick = 0; tick < 10; tick++) await page.mouse.wheel(0, 100)
  await previewer.shows('Page 10 after 4 s', ['terminal'])

  edit(mod, 'Page {', 'Leaf {')
  await previewer.shows('Leaf 10 after 4 s', ['terminal'])
  await page.getByRole('button', { name: 'Draw the mod in the light theme' }).click()
  await expect(previewer.on('terminal').locator('[data-theme="light"]')).toContainText('Leaf 10 after 4 s')
  await page.reload()
  await previewer.shows('Leaf 10 after 4 s', ['terminal'])
  await previewer.shows('Leaf 0 after 4 s', ['desktop'])
  await previewer.record('paged')
  expect(await rendered(mod, 'paged')).toContain('Leaf 10 after 4 s')
})

test("a recording keeps each surface's own scroll, a link, and a Button that only one surface draws", async ({
  page,
  previewer,
}) => {
  const mod = paneMod(
    `let said = []`,
    `<Markdown key="doc" text="See [the guide](https://example.com/guide)" onLinkPress={redraw(() => said.push('link'))} />
    {e.surface === 'desktop' && <Button label="Pin" onPress={redraw(() => said.push('pin'))} />}
    {Array.from({ length: 60 }, (_, row) => <Text>{'row ' + row + ' '}at {e.props.scroll.offset} [{said.join()}]</Text>)}`,
  )
  await previewer.open(mod)
  await previewer.on('desktop').getByText('the guide').click()
  await previewer.on('desktop').getByRole('button', { name: 'Pin' }).click()
  const ends = { desktop: 'at 2 [link,pin]', terminal: 'at 3 [link]', mobile: 'at 0 [link]' }
  for (const [surface, ticks] of [
    ['desktop', 2],
    ['terminal', 3],
  ]) {
    await previewer.point(surface, 'row 9 ')
    for (let tick = 0; tick < ticks; tick++) await page.mouse.wheel(0, 100)
    await previewer.shows(ends[surface], [surface])
  }
  await previewer.record('mixed')
  for (const [surface, end] of Object.entries(ends)) expect(await rendered(mod, 'mixed', surface)).toContain(end)
})

test('Record asks for a name, writes once, is not the default, and saves nothing that cannot be played', async ({
  page,
  previewer,
}) => {
  const mod = counterMod()
  await previewer.open(mod, '?story=at seven')
  await previewer.shows('Total 7')
  const timeline = page.getByRole('slider', { name: 'Step' })
  await timeline.fill('1')
  await previewer.shows('Total 0')
  await timeline.press('ArrowRight')
  await previewer.shows('Total 3')
  await previewer.click('terminal', 'More')
  await previewer.shows('Total 4')

  const dialog = page.getByRole('dialog', { name: 'New story' })
  await page.getByRole('button', { name: 'Record' }).dblclick()
  await expect(dialog.getByRole('textbox')).toHaveValue('after press more')
  await dialog.getByRole('button', { name: 'Save' }).dblclick()
  await expect(page.getByRole('status')).toContainText('Saved "after press more"')
  await expect(page.getByRole('button', { name: 'after press more' })).toBeAttached()
  expect(readdirSync(join(mod, 'stories'))).toHaveLength(2)
  expect(storyIn(mod, 'after-press-more')).toEqual({
    $schema: '../.modstage/story.schema.json',
    version: 1,
    name: 'after press more',
    recorded: true,
    steps: [{ command: 'open' }, { command: 'add 3' }, { press: 'more' }],
  })
  expect((await modstage(['render', mod])).stdout).toContain('Total 0')

  edit(mod, 'key="more"', 'key="plus"')
  await previewer.shows('The replay left out “press more”')
  await page.getByRole('button', { name: 'Record' }).click()
  for (const [name, reason] of [
    ['empty', 'a story named "empty" already'],
    ['broken', 'cannot be played'],
  ]) {
    await dialog.getByRole('textbox').fill(name)
    await page.keyboard.press('Enter')
    await expect(dialog.getByRole('alert')).toContainText(reason)
  }
  expect(existsSync(join(mod, 'stories', 'broken.stories.json'))).toBe(false)
  await page.getByRole('button', { name: 'Start the story again' }).click()
  await previewer.shows('Total 7')
  await expect(previewer.on('desktop')).not.toContainText('left out')
})

test("a typo in a found story's command shows its error, and mending it brings your place back", async ({
  page,
  previewer,
}) => {
  const mod = paneMod(
    `let count = 0`,
    `<Text>Total {count}</Text><Button label="More" onPress={redraw(() => count++)} />`,
    '',
    {},
  )
  await previewer.open(mod)
  await previewer.point('terminal', 'More')
  const found = Number(/Total (\d+)/.exec(await previewer.on('terminal').textContent())[1])
  await previewer.click('terminal', 'More')
  await previewer.shows(`Total ${found + 1}`)
  const heading = await page.getByRole('heading', { level: 1 }).textContent()
  // A second command appears in the list once the stories have been looked for again.
  const second = `await $.command.register({ name: 'other', description: 'Other' });`
  edit(
    mod,
    /await \$\.command.*await \$\.ui\.open/s,
    code =>
      `${second}${code.replace('await $.ui.open', `if (e.command === 'other') return (await $.ui.open({ id: 'other' }), {}); await $.ui.opne`)}`,
  )
  await previewer.shows(/opne/)
  await expect(page.getByRole('navigation').getByRole('button', { name: '/other', exact: true })).toBeAttached()
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(heading)
  await page.reload()
  await previewer.shows(/opne/)
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(heading)
  edit(mod, 'opne', 'open')
  await previewer.shows(`Total ${found + 1}`)
})

test('an endless loop that is mended at once does not hold up the mended mod, or get it blamed', async ({
  page,
  previewer,
}) => {
  const mod = counterMod()
  const server = await previewer.open([mod, '--debug'], '?story=at seven')
  await previewer.shows('Total 7')
  edit(mod, 'count += Number', `$.ui.log('looping'); await $.store.get('x'); for (;;); count += Number`)
  await expect.poll(() => server.output.stderr).toContain('looping')
  edit(mod, /for \(;;\);(.*)Total/s, '$1Sum')
  await previewer.shows('Sum 7')
  await expect(page.getByRole('alert')).toHaveCount(0)

  // Now it is the person's own step that never ends.
  edit(mod, /looping(.*)count \+= Number(.*)Sum/s, "got ' + e.args + '$1while (e.args === '0'); count += Number$2Next")
  await previewer.shows('Next 7')
  await previewer.type('/add 0')
  await expect.poll(() => server.output.stderr).toContain('got 0')
  edit(mod, /while \(e.args === '0'\);(.*)Next/s, '$1Again')
  await previewer.shows('Again 7')
  expect(server.output.stderr).not.toContain('error:')
})

test('a reload, Back and Forward keep each story its own steps, and a renamed story its place', async ({
  page,
  previewer,
}) => {
  const mod = counterMod()
  await previewer.open(mod)
  await previewer.click('terminal', 'More')
  await previewer.shows('Total 1')
  await page.reload()
  await previewer.shows('Total 1')
  await page.getByRole('button', { name: 'at seven' }).click()
  await previewer.type('/add 10')
  await previewer.shows('Total 17')
  await page.evaluate(() => history.back())
  await previewer.shows(/Total 1(?!\d)/)
  await page.evaluate(() => history.forward())
  await previewer.shows('Total 17')

  const file = join(mod, 'stories', 'counter.stories.json')
  writeFileSync(file, readFileSync(file, 'utf8').replace('at seven', 'lucky'))
  await expect(page).toHaveURL(/story=lucky/)
  await previewer.shows('Total 17')
  writeFileSync(file, JSON.stringify({ name: 'only', steps: [{ command: 'open' }] }))
  await expect(page).toHaveURL(/story=only/)
  await previewer.shows('Total 0')
})

test('a replay goes through each size that the mod saw, and says when a key reaches another control', async ({
  page,
  previewer,
}) => {
  const mod = paneMod(
    `const widths = new Set(), pressed = []`,
    `<Text>Saw {[...widths.add(e.props.bodyColumns)].join()} and [{pressed.join()}]</Text>
    {['a', 'b'].map(key => <Button key={key} label={key} onPress={redraw(() => pressed.push(key))} />)}`,
  )
  await previewer.open(mod)
  const edge = previewer.on('desktop').getByRole('separator')
  for (const seen of ['48,47', '48,47,46']) {
    await edge.press('ArrowLeft')
    await previewer.shows(`Saw ${seen} and`, ['desktop'])
  }
  await previewer.click('terminal', 'Saw')
  for (const key of ['Tab', 'Enter']) await page.keyboard.press(key)
  await previewer.shows('[a]')
  edit(mod, "['a', 'b']", "['b', 'a']")
  await previewer.shows(/\[a\]|reached "b", and not "a"/, ['terminal'])
  edit(mod, 'Saw', 'Met')
  await previewer.shows('Met 48,47,46 and [a]', ['desktop'])
})

test('a long replay shows the new code as it goes, and its waits can be left out', async ({ page, previewer }) => {
  const mod = paneMod(
    `let ticks = 0, isSlow = false, count = 0`,
    `<Text>Total {count} after {ticks}.</Text><Button label="More" onPress={redraw(() => count++)} />`,
    `on('command.run', { command: 'open' }, ($, e, next) => {
      $.clock.every(isSlow ? 2 : 60_000, () => (ticks++, $.ui.invalidate('ui.render')))
      return next(e)
    })`,
  )
  await previewer.open(mod, '?paused=1')
  await previewer.click('terminal', 'More')
  for (let minute = 0; minute < 10; minute++) await page.getByRole('button', { name: '+1m' }).click()
  await previewer.shows('Total 1 after 10.')
  edit(mod, /isSlow = false(.*)Total/s, 'isSlow = true$1Sum')
  await previewer.shows('Sum 1')
  await page.getByRole('button', { name: 'Leave out the waits' }).click()
  await previewer.shows('Sum 1 after 0.')
  await expect(page.getByRole('slider', { name: 'Step' })).toHaveAttribute('aria-valuetext', '2/2 press More')
})
