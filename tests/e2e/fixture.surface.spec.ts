import { expect, test } from 'modstage/playwright'

test('a click on a key opens a file, and the text form matches its snapshot', async ({ modstage }) => {
  const browser = await modstage.open('examples/file-browser', {
    story: { rows: 16, world: { files: { 'a.txt': 'apples', 'b.txt': 'bananas' } }, steps: [{ command: 'browse' }] },
  })
  await expect(browser.surface.getByText('Pick one')).toBeVisible()

  await browser.click({ key: 'b.txt' })

  await expect(browser.surface.getByText('bananas')).toBeVisible()
  expect(browser.events('ui.press')).toMatchObject([{ element: 'b.txt' }])
  expect(browser.faults()).toEqual([])
  await browser.matchSnapshot('a file is open')
})

test('each notch of the wheel is one ui.scroll, with a pointer only in the terminal', async ({ modstage, surface }) => {
  const files = { 'long.txt': Array.from({ length: 80 }, (_, line) => `line ${line}`).join('\n') }
  const browser = await modstage.open('examples/file-browser', {
    story: { world: { files }, steps: [{ command: 'browse' }] },
  })
  await browser.step({ press: 'long.txt' })

  await browser.wheel(2, [30, 5])

  const pointer = surface === 'terminal' ? { column: 30, row: 5 } : undefined
  expect(browser.events('ui.scroll').map(event => [event.by, event.pointer])).toEqual([
    [1, pointer],
    [1, pointer],
  ])
})

test('a refusal that the story does not expect is never matched or saved', async ({ modstage }) => {
  const refusals = await modstage.open('examples/refusals', { story: { steps: [{ command: 'refuse png' }] } })
  await expect(refusals.matchSnapshot('refused')).rejects.toThrow('does not start as a PNG file does')
})
