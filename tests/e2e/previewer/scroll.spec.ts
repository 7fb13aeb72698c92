import { fixture, makeMod } from '../../support/cli.ts'
import { expect, paneMod, SURFACES, test } from './previewer.ts'

const mod = name => fixture('terminal', 'mods', name)

test('a wheel over the right list raises ui.scroll with its cell, and only that list moves', async ({
  page,
  previewer,
}) => {
  await previewer.open(mod('two-columns'))
  await previewer.shows('right 3')
  const terminal = previewer.on('terminal')
  await previewer.point('terminal', 'right 3')
  const inspector = page.getByRole('tabpanel')
  await expect(inspector).toContainText('column 35, row 6 of Pane')
  await page.mouse.wheel(0, 100)

  await expect(terminal).toContainText('by 1 offset 0 pointer 35,6')
  await expect(terminal).toContainText('body 34 content 34 person')
  await expect(terminal.getByText(/left 0 +right 1\b/)).toBeVisible()
  await previewer.shows('no event yet', ['desktop', 'vscode', 'mobile'])
  for (const words of ['pointer 35,6', 'bodyRows 34', 'answered without next', 'register.tsx:17', 'Box[3] > Box[1]']) {
    await expect(inspector).toContainText(words)
  }
  await expect(inspector).not.toContainText('Box[3] > Box[0]')

  await test.step('the native model raises nothing for a tree that fits, and says so', async () => {
    await previewer.point('desktop', 'right')
    await page.mouse.wheel(0, 100)
    await expect(inspector.getByRole('listitem').first()).toContainText(/desktop.*No ui\.scroll\. \w+/)
  })
  await test.step('the pointer model raises it with the cell', async () => {
    await page.getByRole('radio', { name: 'pointer' }).check()
    await expect(page).toHaveURL(/scroll=pointer/)
    await previewer.point('desktop', 'right')
    await page.mouse.wheel(0, 100)
    await expect(previewer.on('desktop')).toContainText('pointer 24,3')
    await expect(terminal).toContainText('pointer 35,6')
  })
})

test('with no scroll hook the whole pane scrolls, on the surface under the pointer alone', async ({
  page,
  previewer,
}) => {
  await previewer.open(mod('long-list'))
  for (const [index, surface] of SURFACES.entries()) {
    await previewer.shows('offset 0', SURFACES.slice(index))
    await previewer.point(surface, 'row')
    await page.mouse.wheel(0, 100)
    await previewer.shows('offset 1', [surface])
    await expect(page.getByRole('tabpanel')).toContainText(/rows 1 to \d+ of 100/)
  }
  await expect(previewer.on('terminal').getByText(/row 0\b/)).toHaveCount(0)
  await expect(page.getByRole('tabpanel').getByRole('listitem').first()).toContainText(
    "the Pane's window, from row 0 to 1",
  )
})

test("a hook's rows start at the pane's top, after single ticks and bursts either way", async ({ page, previewer }) => {
  const list = makeMod(
    `export function register(on) {
      let first = 50
      on('ui.scroll', ($, e) => ((first += e.by), $.ui.invalidate('ui.render'), {}))
      on('ui.render', { component: 'Pane' }, ($, e) => {
        const { Box, Text } = $.ui.resolve(e)
        return <Box flexDirection="column">{Array.from({ length: 100 }, (_, row) => <Text>row {first + row}.</Text>)}</Box>
      })
    }`,
    { 'list.stories.json': { name: 'open', steps: [{ mount: 'Pane' }] } },
  )
  await previewer.open(list)
  await previewer.point('terminal', 'row 59.')
  const terminal = previewer.on('terminal')
  const top = terminal.getByText(/row \d+\./).first()
  let first = 50
  for (const by of [-1, -1, 9, -20]) {
    for (let tick = 0; tick < Math.abs(by); tick++) await page.mouse.wheel(0, 100 * Math.sign(by))
    await expect(top).toContainText(`row ${(first += by)}.`)
    const pane = await terminal.locator('[data-site^="Pane"]').boundingBox()
    expect((await top.boundingBox()).y).toBeCloseTo(pane.y, 1)
  }
})

test('each gesture has a row: the reason for a silent key, a double scroll, a denial and a late move', async ({
  page,
  previewer,
}) => {
  const folder = paneMod(
    `let mode = 'fits', first = 0, spin = 0`,
    `<Box><Text>{'mode ' + mode}</Text></Box>
    <Box key="spinner"><Text>{'spin ' + spin}</Text></Box>
    <Button label="One" onPress={() => {}} /><Button label="Two" onPress={() => {}} />
    <Box key="column" flexDirection="column">
      {Array.from({ length: mode === 'fits' ? 1 : 60 }, (_, row) => <Text>{'row ' + (first + row)}</Text>)}
    </Box>`,
    `on('prompt.submit', ($, e, next) => {
      mode = e.text
      $.ui.invalidate('ui.render')
      if (mode === 'timer') $.clock.every(100, () => (spin++, $.ui.invalidate('ui.render')))
      return next(e)
    })
    on('ui.scroll', async ($, e, next) => {
      const move = () => ((first += e.by), $.ui.invalidate('ui.render'))
      if (mode === 'both') return move(), next(e)
      if (mode === 'deny') return { deny: 'the list is locked' }
      if (mode === 'timer') $.clock.after(30, move)
      if (mode === 'sleep') await $.clock.sleep(30).then(move)
      return {}
    })`,
  )
  await previewer.open(folder, '?paused=1')
  await previewer.shows('mode fits')
  const rows = page.getByRole('tabpanel').getByRole('listitem')
  const wheelIn = async mode => {
    await previewer.type(mode)
    await previewer.shows(`mode ${mode}`, ['desktop'])
    if (mode === 'timer') await page.getByRole('button', { name: '+1s' }).click()
    if (mode === 'timer') await page.getByRole('button', { name: '+1s' }).click()
    await previewer.point('terminal', 'Two')
    await page.mouse.wheel(0, 100)
  }

  await page.getByRole('radio', { name: 'pointer' }).click()
  await previewer.point('terminal', 'mode')
  await page.keyboard.press('ArrowDown')
  await expect(rows.first()).toContainText(/key down.*went to the prompt/)
  await expect(page.getByRole('radio', { name: 'pointer' })).toBeChecked()
  await previewer.click('terminal', 'mode')
  await page.keyboard.press('ArrowDown')
  await expect(rows.first()).toContainText('The tree fits, so the arrow keys walk the focus ring')

  await wheelIn('both')
  await expect(rows.first()).toContainText(/window, from row 0 to 1; Box > Box "column", drawn anew.*scrolls twice/)
  await wheelIn('deny')
  await expect(rows.first()).toContainText('Denied: the list is locked')
  await wheelIn('sleep')
  await expect(rows.first()).toContainText('has yet to answer')
  await page.getByRole('button', { name: '+1s' }).click()
  await expect(rows.first()).toContainText(/answered without next.*a timer moved Box > Box "column", drawn anew$/)
  await wheelIn('timer')
  await expect(rows.first()).toContainText('Nothing moved, and the clock is paused')
  await page.getByRole('button', { name: 'Run the clock' }).click()
  await expect(rows.first()).toContainText(/\d+Then a timer moved Box > Box "column", drawn anew$/)

  await page.getByRole('button', { name: 'Start the story again' }).click()
  await expect(rows).toHaveCount(0)
})

test('on the phone a drag is listed as one, and a sideways one scrolls its Box and selects nothing', async ({
  page,
  previewer,
}) => {
  const folder = paneMod(
    '',
    `<Box overflowX="scroll"><Text>{'start of a wide line '.repeat(20)}</Text></Box>
    {Array.from({ length: 60 }, (_, row) => <Text>{'row ' + row + '.'}</Text>)}`,
  )
  await previewer.open(folder, '?surface=mobile')
  const drag = async (text, across, down) => {
    const { x, y } = await previewer.point('mobile', text)
    await page.mouse.down()
    await page.mouse.move(x + across, y + down, { steps: 4 })
  }
  await drag('line', -80, 0)
  expect(await page.evaluate(() => String(getSelection()))).toBe('')
  await page.mouse.up()
  expect(
    await previewer
      .on('mobile')
      .locator('.scrolls-sideways')
      .evaluate(box => box.scrollLeft),
  ).toBeCloseTo(80, -1)
  const newest = page.getByRole('tabpanel').getByRole('listitem').first()
  await expect(newest).toContainText(/^drag left mobile.*The mod is not told.*Moved Box sideways$/)
  await drag('row 9.', 60, 0)
  await page.mouse.up()
  await expect(newest).toContainText(/^drag right mobile.*no Box here can move that way\.$/)
  await drag('row 9.', 0, -80)
  await page.mouse.up()
  await expect(newest).toContainText(/^drag up mobile/)
})

test('a wheel that no mod can hear has a row and is no step, and an outgrown height is not shown', async ({
  page,
  previewer,
}) => {
  const folder = paneMod(
    'let rows = 5',
    `<Box key="wide" overflowX="scroll"><Text>{'a wide line '.repeat(30)}</Text></Box>
    {Array.from({ length: rows }, (_, row) => <Text>{'row ' + row + '.'}</Text>)}`,
    `on('ui.scroll', ($, e, next) => ((rows = 200 + e.offset), $.ui.invalidate('ui.render'), next(e)))
    on('ui.render', { component: 'UserMessage' }, ($, e) => $.ui.resolve(e).Text({ children: 'you said' }))`,
    { 'open.stories.json': { steps: [{ prompt: 'hello' }, { command: 'open' }] } },
  )
  await previewer.open(folder, '?paused=1')
  const panel = page.getByRole('tabpanel')
  for (const [surface, text, across, down, row] of [
    ['desktop', 'wide line', -100, 0, /^wheel left desktop.*no Box here can move that way\.$/],
    ['desktop', 'wide line', 100, 0, /^wheel right desktop.*Moved Box "wide" sideways$/],
    ['vscode', 'you said', 0, 100, /^wheel down vscode.*over no pane or band/],
    ['terminal', 'wide line', 100, 0, /^wheel right terminal.*only for up and down/],
  ]) {
    await previewer.point(surface, text)
    await page.mouse.wheel(across, down)
    await expect(panel.getByRole('listitem').first()).toContainText(row)
  }
  await expect(page.getByText(/^2\/2/)).toBeVisible()

  await expect(panel).toContainText('it fits')
  const turning = await previewer.on('terminal').evaluateHandle(region => {
    const { x, y } = region.querySelector('[data-site^="Pane"]').getBoundingClientRect()
    const tick = { deltaY: 100, clientX: x + 20, clientY: y + 20, bubbles: true }
    return setInterval(() => region.querySelector('[data-screen]').dispatchEvent(new WheelEvent('wheel', tick)), 50)
  })
  await expect(panel).not.toContainText('it fits')
  await turning.evaluate(timer => clearInterval(timer))
  await expect(panel).toContainText(/rows \d+ to \d+ of \d{3}/)
})

test("the rows of an open Select count in the terminal's window", async ({ page, previewer }) => {
  await previewer.open(
    paneMod('', `<Select key="pick" value="one" options={[{ value: 'one' }, { value: 'two' }]} onSelect={() => {}} />`),
  )
  await previewer.click('terminal', 'one')
  await expect(page.getByRole('tabpanel')).toContainText('3 of 34 rows')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('tabpanel')).toContainText('1 of 34 rows')
})
