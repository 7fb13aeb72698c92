import { expect, test } from 'modstage/playwright'
import { PNG } from 'pngjs'
import { makeMod } from '../support/cli.ts'

const mod = makeMod(`
  let typed = ''
  export function register(on) {
    on('session.start', async ($, e, next) => {
      await $.command.register({ name: 'show', description: 'Show the grid' })
      return next(e)
    })
    on('command.run', { command: 'show' }, async $ => {
      await $.ui.open({ id: 'grid', placement: 'full', focus: true })
      return {}
    })
    on('ui.render', { component: 'Pane' }, ($, e) => {
      const { Box, Text, Button, Input } = $.ui.resolve(e)
      const submit = text => {
        typed = text
        $.ui.invalidate('ui.render')
      }
      return (
        <Box flexDirection="column">
          <Text>{'m'.repeat(170)}A</Text>
          <Text bold>{'漢한🚀👨‍👩‍👧é─⠋✕שx'.repeat(12)}..B</Text>
          <Text color="#ff0000">{'█'.repeat(170)}</Text>
          <Text color="#ff0000">{'█'.repeat(170)}</Text>
          <Box paddingLeft={170}><Button key="far" label="C" plain onPress={() => {}} /></Box>
          <Input key="name" label="Name" autoFocus onSubmit={submit} />
          <Text>got: {typed}</Text>
          {Array.from({ length: 40 }, (_, row) => <Text>row {row}</Text>)}
        </Box>
      )
    })
  }`)
const story = { columns: 180, rows: 20, steps: [{ command: 'show' }] }

test.use({ viewport: { width: 1500, height: 500 } })

for (const scale of [1, 0.73]) {
  test(`column 170 is exact, and blocks have no seams, at scale ${scale}`, async ({ modstage, page }) => {
    const opened = await modstage.open(mod, { story })
    const view = opened.surface.locator('[data-columns="180"][data-rows="20"]')
    await view.evaluate(
      (root, by) => Object.assign(root.style, { transform: `scale(${by})`, transformOrigin: '0 0' }),
      scale,
    )
    const body = await view.locator('[data-site="Pane:grid"]').boundingBox()
    const [cellWidth, cellHeight] = [body.width / 180, body.height / 19]

    const lefts = await view.evaluate(root =>
      ['A', 'B'].map(letter => {
        const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
        while (texts.nextNode() && !texts.currentNode.textContent.endsWith(letter));
        const range = new Range()
        range.selectNodeContents(texts.currentNode)
        range.setStart(texts.currentNode, range.endOffset - 1)
        return range.getBoundingClientRect().left
      }),
    )
    for (const left of lefts) expect(Math.abs(left - body.x - 170 * cellWidth)).toBeLessThan(0.5)

    const clip = { x: body.x + 1, y: body.y + 2 * cellHeight + 1, width: 169 * cellWidth, height: 2 * cellHeight - 3 }
    const pixels = PNG.sync.read(await page.screenshot({ clip })).data.toString('hex')
    expect([...new Set(pixels.match(/.{8}/g))]).toEqual(['ff0000ff'])

    await page.mouse.click(body.x + 170.5 * cellWidth, body.y + 4.5 * cellHeight)
    await opened.settled()
    expect(opened.events('ui.press')).toMatchObject([{ element: 'far' }])
  })
}

test('text can be selected as it is drawn', async ({ modstage, page }) => {
  const opened = await modstage.open(mod, { story })
  const [from, to] = [await opened.point([0, 7]), await opened.point([20, 8])]
  await page.mouse.move(from.x - 3, from.y)
  await page.mouse.down()
  await page.mouse.move(to.x, to.y, { steps: 3 })
  await page.mouse.up()
  expect(await page.evaluate(() => String(getSelection()))).toMatch(/^row 0 *\nrow 1 *$/)
})

test('keys and composed text reach an Input, and Escape then Tab leaves', async ({ modstage, page }) => {
  const opened = await modstage.open(mod, { story })
  const keys = opened.surface.getByRole('textbox')
  await keys.focus()
  await page.keyboard.type('Ab c')
  await page.keyboard.press('Backspace')
  const input = await page.context().newCDPSession(page)
  for (const text of ['ㅎ', '하'])
    await input.send('Input.imeSetComposition', { text, selectionStart: 1, selectionEnd: 1 })
  await input.send('Input.insertText', { text: '한' })
  await page.keyboard.press('Enter')
  await expect(opened.surface.getByText('got: Ab 한')).toBeVisible()

  await page.keyboard.press('Tab')
  await expect(keys).toBeFocused()
  await page.keyboard.press('Escape')
  await page.keyboard.press('Tab')
  await expect(keys).not.toBeFocused()
})

test("a trackpad's small deltas add up to whole rows", async ({ modstage, page }) => {
  const opened = await modstage.open(mod, { story })
  await opened.hover([3, 9])
  for (let swipe = 0; swipe < 9; swipe++) {
    await page.mouse.wheel(0, 4)
    await opened.settled()
  }
  await expect.poll(() => opened.events('ui.scroll').map(event => event.by)).toEqual([1, 1])
})
