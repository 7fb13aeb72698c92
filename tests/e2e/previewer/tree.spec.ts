import { counterMod, expect, paneMod, test } from './previewer.ts'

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

test('pointing names what a click would hit while the mod animates, and a click pins it', async ({
  page,
  previewer,
}) => {
  const mod = paneMod(
    'let spin = 0',
    `<Box key="owner">
      <Text>{'Owner ' + spin}</Text>
      <Box position="absolute" top={1} left={20} display="none" hover={{ display: 'flex' }}><Text bold>Card over it</Text></Box>
    </Box>
    <Text italic>Under the card</Text>
    <Box height={1} overflow="hidden" flexDirection="column">
      <Box flexShrink={0} flexDirection="column"><Text>Shown</Text><Text>Clipped</Text></Box>
    </Box>
    <Box height={1} key="gap" />
    <Text underline>Last</Text>`,
    `on('command.run', { command: 'open' }, ($, e, next) => {
      $.clock.every(100, () => (spin++, $.ui.invalidate('ui.render')))
      return next(e)
    })`,
  )
  await previewer.open(mod)
  const panel = await previewer.panel('Tree')
  const [chosen, selected] = [
    panel.getByRole('group', { name: 'Chosen element' }),
    panel.getByRole('option', { selected: true }).last(),
  ]
  for (const surface of ['terminal', 'desktop']) {
    await previewer.point(surface, 'Under')
    await expect(selected).toContainText('Under the card')
    await previewer.point(surface, 'Owner')
    await expect(selected).toContainText('Owner')
    await expect(previewer.on(surface).getByText('Card over it')).toBeVisible()
    await previewer.point(surface, 'Card over')
    await expect(selected).toContainText('Card over it')
    await expect(chosen).toContainText(/\d×1 at 20,1.*register\.tsx:20/)

    await previewer.click(surface, 'Last')
    await expect(chosen).toContainText('pinned')
    await previewer.point(surface, 'Shown')
    await expect(selected).toContainText('Shown')
    await chosen.hover()
    await expect(chosen).toContainText(/register\.tsx:27.*pinned/)
  }
  const { x, y } = await previewer.point('terminal', 'Shown')
  await page.mouse.move(x, (y + (await previewer.point('terminal', 'Last')).y) / 2)
  await expect(selected).toContainText('key="gap"')
})

test('a scroll under a resting pointer names the element that has come there', async ({ page, previewer }) => {
  await previewer.open(paneMod('', `{Array.from({ length: 60 }, (_, row) => <Text>{'row ' + row + '.'}</Text>)}`))
  const panel = await previewer.panel('Tree')
  await previewer.point('desktop', 'row 3.')
  await page.mouse.wheel(0, 100)
  await expect(panel.getByRole('option', { selected: true }).last()).toContainText('row 4.')
})

test('every node is listed and scrolled to, and a tree that is refused for its size has meters', async ({
  page,
  previewer,
}) => {
  const mod = paneMod(
    'let length = 700',
    `{Array.from({ length }, (_, row) => <Text>{'r' + (row % 1000)}</Text>)}`,
    `on('prompt.submit', ($, e, next) => ((length = 10_500), $.ui.invalidate('ui.render'), next(e)))`,
  )
  await previewer.open(mod)
  await previewer.shows('r0')
  const panel = await previewer.panel('Tree')
  const list = panel.getByRole('listbox')
  await list.evaluate(box => box.scrollTo(0, box.scrollHeight))
  await list.getByRole('option', { name: 'Text r699' }).click()
  await previewer.shows('r699', ['terminal'])
  await expect(previewer.on('terminal').locator('.tile-outline')).toBeInViewport()
  await page.reload()
  await previewer.shows('r699', ['terminal'])

  await previewer.type('grow')
  await expect(panel).toContainText('refused')
  await expect(panel.getByRole('meter', { name: 'Nodes' })).toContainText('21,001 of 20,000')
})
