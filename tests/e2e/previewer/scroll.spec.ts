import { fixture, makeMod } from '../../support/cli.ts'
import { counterMod, expect, SURFACES, test } from './previewer.ts'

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

test('the tree inspector goes from an element to its node and source line, and back', async ({ previewer }) => {
  await previewer.open(counterMod())
  const panel = await previewer.panel('Tree')
  const chosen = panel.getByRole('group', { name: 'Chosen element' })
  for (const surface of ['desktop', 'terminal']) {
    await previewer.point(surface, 'More')
    await expect(chosen).toContainText('key="more"')
    await expect(chosen.locator('[aria-current]')).toContainText('<Button key="more"')
    await previewer.point(surface, 'Total')
    await expect(chosen).toContainText('hooks/register.tsx:24')
  }
  await expect(chosen).toContainText('71×1 at 0,0')
  await expect(panel.getByRole('meter', { name: 'Nodes' })).toContainText('of 20,000')
  await expect(panel.getByRole('meter', { name: 'Svg' })).toContainText('0 of 131,072')

  await panel.getByRole('option', { name: /Noted/ }).hover()
  const row = await previewer.on('terminal').getByText('Noted').boundingBox()
  await expect
    .poll(async () => (await previewer.on('terminal').locator('.tile-outline').boundingBox())?.y)
    .toBeCloseTo(row.y, 0)
})
