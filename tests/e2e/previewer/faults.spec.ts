import { counterMod, edit, expect, test } from './previewer.ts'

test('a tree that throws in the page is a fault of its site alone, until the next answer', async ({
  page,
  previewer,
}) => {
  const mod = counterMod()
  const image = `<Image source={{ rgba: 'AAAAAA==', width: 1, height: 1 }} columns={2} rows={1} alt="dot" />`
  edit(mod, 'const { Box,', 'const { Image, Box,')
  edit(mod, '<Text>Total', `{count === 1 && ${image}}<Text>Total`)
  // No valid tree is known to make a renderer throw, so the page loses something that an Image needs.
  await page.addInitScript(() => {
    const { btoa } = window
    window.btoa = text => (text.startsWith('\x89PNG') ? null.fails : btoa(text))
    console.error = () => {}
  })
  await previewer.open(mod)
  await previewer.shows('Total 0')
  await previewer.type('/add 1')
  await expect(previewer.on('desktop').getByRole('alert')).toContainText(
    /sample: ui\.render \(Pane\) threw while drawn: .*; the engine drew its own/,
  )
  await previewer.shows('Band 1')
  await previewer.type('/add 1')
  await previewer.shows('Total 2')
})

test('a redraw loop and a cyclic tree are named, and the page goes on', async ({ previewer }) => {
  const mod = counterMod()
  const misdeeds = `if (count === 1) $.ui.invalidate('ui.render')
    if (count === 2) { const box = { type: 'Box', children: [] }; box.children.push(box); return box }`
  edit(mod, 'const redraw =', `${misdeeds}\nconst redraw =`)
  await previewer.open(mod)
  await previewer.shows('Total 0')
  await previewer.type('/add 1')
  await expect(await previewer.panel(/Problems/)).toContainText('sample: ui.render (Pane) never settles')
  await previewer.type('/add 1')
  await previewer.shows(/sample: ui\.render .*holds itself/)
  await previewer.type('/add 1')
  await previewer.shows('Total 3')
})
