import { expect, test } from 'modstage/playwright'
import { draw, svg } from '../support/draw-jsx.ts'

test.use({ viewport: { width: 1280, height: 1000 }, hasTouch: true })

const TALL = '<Box flexDirection="column">{rows(80)}</Box>'
const HOVER = `<Box flexDirection="column">
  <Box key="card"><Text hover={{ color: '#ff0000' }}>name</Text><Box display="none" hover={{ display: 'flex' }}><Text>detail</Text></Box></Box>
  <Text hover={{ scope: 'pair', underline: true }}>first</Text><Text hover={{ scope: 'pair', underline: true }}>second</Text>
</Box>`
const PAD = {
  jsx: '<Box paddingLeft={5} flexDirection="column"><Text>above</Text><Client key="pad" module="./pad.tsx" width={40} height={5} /></Box>',
  files: {
    'hooks/pad.tsx': `export default (_, surface) => {
      surface.onPointer(({ type, x, y }) => (type === 'down' || type === 'up') && surface.setState([...(surface.state ?? []), type + ' ' + x + ',' + y]))
      return <surface.elements.Text>heard: {(surface.state ?? []).join('; ')}</surface.elements.Text>
    }`,
  },
}

async function touchDrag(page, from, to) {
  const cdp = await page.context().newCDPSession(page)
  const touch = (type, ...touchPoints) => cdp.send('Input.dispatchTouchEvent', { type, touchPoints })
  await touch('touchStart', from)
  for (const share of [0.5, 1]) await touch('touchMove', { x: from.x, y: from.y + (to.y - from.y) * share })
  await touch('touchEnd')
}

const scrolledBy = events => events('ui.scroll').reduce((sum, { by }) => sum + by, 0)

for (const surface of ['desktop', 'vscode', 'mobile']) {
  for (const scroll of ['native', 'pointer']) {
    test(`wheel, touch, hover and a Client on ${surface}, with ${scroll} scrolling`, async ({ modstage, page }) => {
      const pointerAt = (column, row) => (scroll === 'pointer' ? { column, row } : undefined)

      await test.step('a notch of the wheel moves the pane one row', async () => {
        const { wheel, events, body, at } = await draw(modstage, surface, TALL, { scroll })
        await wheel(2, [7, 3])
        expect(
          events('ui.scroll').map(({ by, offset, contentRows, pointer }) => ({ by, offset, contentRows, pointer })),
        ).toEqual([1, 2].map(offset => ({ by: 1, offset, contentRows: 80, pointer: pointerAt(7, 3) })))
        expect((await at('2').boundingBox()).y).toBe((await body.boundingBox()).y)
        expect(await body.evaluate(element => element.scrollTop)).toBe(0)
      })

      await test.step('the wheel over a tree that fits is heard only with a pointer', async () => {
        const { wheel, events } = await draw(modstage, surface, '<Text>short</Text>', { scroll })
        await wheel(1, [7, 3])
        expect(events('ui.scroll').map(({ pointer }) => pointer)).toEqual(scroll === 'pointer' ? [pointerAt(7, 3)] : [])
      })

      await test.step('a finger drags the pane, and presses nothing on the way', async () => {
        const jsx = '<Box flexDirection="column">{rows(9)}<Button label="Press" onPress={() => {}} />{rows(70)}</Box>'
        const { point, settled, events, site } = await draw(modstage, surface, jsx, { scroll })
        await touchDrag(page, await point([2, 9]), await point([2, 3]))
        await settled()
        expect([scrolledBy(events), site().view.offset, events('ui.press')]).toEqual([6, 6, []])
        expect(events('ui.scroll')[0].pointer).toEqual(pointerAt(2, 9))
      })

      await test.step(
        surface === 'mobile' ? 'nothing hovers' : 'a keyed Box and a scope light under the pointer',
        async () => {
          const { hover, body } = await draw(modstage, surface, HOVER, { scroll })
          const hovers = surface !== 'mobile'
          await hover({ text: 'name' })
          await expect(body.getByText('detail')).toBeVisible({ visible: hovers })
          await hover({ text: 'first' })
          await expect(body.getByText('detail')).toBeHidden()
          await expect(body.getByText('second')).toHaveCSS('text-decoration-line', hovers ? 'underline' : 'none')
        },
      )

      await test.step(
        surface === 'desktop' ? 'a Client holds the pointer past its edge' : 'there is no Client',
        async () => {
          const { point, settled, body } = await draw(modstage, surface, PAD.jsx, { scroll, files: PAD.files })
          for (const [cell, action] of [
            [[42, 3], 'down'],
            [[2, 8], 'up'],
          ]) {
            const { x, y } = await point(cell)
            await page.mouse.move(x, y)
            await page.mouse[action]()
          }
          await settled()
          await expect(body).toHaveText(surface === 'desktop' ? 'aboveheard: down 37,2; up -3,7' : 'above')
        },
      )
    })
  }

  test(`hooks, fields and keys on ${surface}`, async ({ modstage, page }) => {
    await test.step('a hook that swallows the wheel keeps the pane still', async () => {
      const { wheel, events, body, at } = await draw(modstage, surface, TALL, { hooks: "on('ui.scroll', () => ({}))" })
      await wheel(2, [3, 3])
      expect(events('ui.scroll')).toHaveLength(2)
      expect((await at('0').boundingBox()).y).toBe((await body.boundingBox()).y)
    })

    await test.step('fields take typing, composition and a pick', async () => {
      const jsx = `<Box flexDirection="column"><Input key="name" label="Name" onSubmit={name => state.set({ name })} />
      <Select key="size" label="Size" options={[{ value: 's' }, { value: 'l' }]} onSelect={size => state.set({ size })} />
      <Text>got {state.name ?? '-'} {state.size ?? '-'}</Text></Box>`
      const { body } = await draw(modstage, surface, jsx)
      await body.getByRole('textbox', { name: 'Name' }).click()
      await page.keyboard.type('quick typing ')
      const cdp = await page.context().newCDPSession(page)
      for (const text of ['ㅎ', '하', '한'])
        await cdp.send('Input.imeSetComposition', { text, selectionStart: 1, selectionEnd: 1 })
      await page.keyboard.insertText('한')
      await page.keyboard.press('Enter')
      await body.getByRole('combobox', { name: 'Size' }).selectOption('l')
      await expect(body.getByText('got quick typing 한 l')).toBeVisible()
      await expect(body.getByRole('textbox')).toHaveValue('')
    })

    await test.step("hotkeys and the ring wait for the pane's focus", async () => {
      const jsx =
        '<Box><Button label="One" onPress={() => {}} /><Button label="Two" hotkey="t" onPress={() => {}} /></Box>'
      const { click, events, settled, body, site } = await draw(modstage, surface, jsx)
      const keys = async (...names) => {
        for (const name of names) await page.keyboard.press(name).then(settled)
        return events('ui.press').map(({ element }) => element)
      }
      await click({ key: 'One' })
      expect(await keys('t', 'Backspace')).toEqual(['One'])
      await click([3, 10])
      expect(await keys('t', 'Tab')).toEqual(['One', 'Two'])
      await expect(body.getByRole('button', { name: 'One' })).toBeFocused()
      expect(await keys('Enter', 'Escape')).toEqual(['One', 'Two', 'One'])
      expect(site().view.isFocused).toBe(false)
    })
  })
}

test('the pointer lands on its cell in a wide frame that is scaled', async ({ modstage, page }) => {
  const { body, events, settled } = await draw(modstage, 'desktop', TALL, { scroll: 'pointer', paneColumns: 180 })
  await page
    .locator('.surface')
    .evaluate(frame => Object.assign(frame.style, { transform: 'scale(0.53)', transformOrigin: '0 0' }))
  const { x, y, width, height } = await body.boundingBox()
  await page.mouse.move(x + (170.5 * width) / 180, y + (25.5 * height) / 30)
  await page.mouse.wheel(0, 120)
  await settled()
  expect(events('ui.scroll').map(({ pointer }) => pointer)).toEqual([{ column: 170, row: 25 }])
})

test('the wheel over an interactive Svg still scrolls the pane', async ({ modstage }) => {
  const jsx = `<Box flexDirection="column"><Svg alt="a" isInteractive source={${svg('')}} />{rows(80)}</Box>`
  const { wheel, events } = await draw(modstage, 'desktop', jsx, { scroll: 'pointer' })
  await wheel(1, [9, 4])
  expect(events('ui.scroll')).toMatchObject([{ by: 1, pointer: { column: 9, row: 4 } }])
})

test('a mouse stands for a finger on the phone', async ({ modstage, page }) => {
  const { point, settled, site } = await draw(modstage, 'mobile', TALL)
  const [from, to] = [await point([2, 12]), await point([2, 2])]
  await page.mouse.move(from.x, from.y)
  await page.mouse.down()
  await page.mouse.move(to.x, to.y, { steps: 3 })
  await page.mouse.up()
  await settled()
  expect(site().view.offset).toBe(10)
})

test("a press on a Markdown link is the mod's, and opens nothing", async ({ modstage, page }) => {
  const jsx = '<Markdown key="doc" text="[docs](https://away.invalid/a)" onLinkPress={() => {}} />'
  const { body, events, settled } = await draw(modstage, 'desktop', jsx)
  await body.getByRole('link').click()
  await settled()
  expect(events('ui.press')).toMatchObject([{ element: 'doc', link: { href: 'https://away.invalid/a' } }])
  expect(page.context().pages()).toHaveLength(1)
})
