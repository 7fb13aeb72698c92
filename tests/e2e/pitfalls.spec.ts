import { expect, test } from 'modstage/playwright'
import { draw, svg } from '../support/draw-jsx.ts'
import { pixelAt } from '../support/pixel-at.ts'

const LONG = 'a line that is a good deal longer than the pane is wide, and then some more of it'

test.describe('right on one surface, wrong on another', () => {
  test('a character grid loses its columns on desktop unless it is mono', async ({ modstage }) => {
    const grid = mono =>
      `<Box ${mono} flexDirection="column" alignItems="flex-start"><Text>{'█  █'}</Text><Text>████</Text></Box>`
    const { box } = await draw(modstage, 'desktop', `<Box flexDirection="column">${grid('')}${grid('mono')}</Box>`)
    expect((await box('0.1')).columns - (await box('0.0')).columns).toBeGreaterThan(1)
    expect([(await box('1.0')).columns, (await box('1.1')).columns]).toEqual([4, 4])
  })

  test('a Text nested in a truncating one still wraps on desktop', async ({ modstage }) => {
    const jsx = `<Box flexDirection="column"><Text wrap="truncate">${LONG}</Text><Text wrap="truncate"><Text>${LONG}</Text></Text></Box>`
    const { box } = await draw(modstage, 'desktop', jsx)
    expect([(await box('0')).rows, (await box('1')).rows]).toEqual([1, 2])
  })

  test('a plain Button keeps its full height on desktop, and a card is its label on vscode and mobile', async ({
    modstage,
  }) => {
    const jsx = `<Box alignItems="flex-start">
      <Button key="a" plain label="Expand" onPress={() => {}}><Box><Text>▾</Text></Box></Button>
      <Button label="More" onPress={() => {}} /><Button label="Less" plain onPress={() => {}} /></Box>`
    const desktop = await draw(modstage, 'desktop', jsx)
    await expect(desktop.at('0')).toHaveText('▾')
    expect((await desktop.box('2')).rows).toBe((await desktop.box('1')).rows)
    for (const surface of ['vscode', 'mobile'])
      await expect((await draw(modstage, surface, jsx)).at('0')).toHaveText('Expand')
  })

  test('a toggle changes size when its two glyphs come from different faces', async ({ modstage }) => {
    const jsx = `<Button key="toggle" label={state.isOpen ? '⌄' : '⌃'} onPress={() => state.set({ isOpen: !state.isOpen })} />`
    const { box, click, at } = await draw(modstage, 'desktop', jsx)
    const before = await box('')
    await click({ key: 'toggle' })
    await expect(at('')).toHaveText('⌄')
    expect((await box('')).columns).not.toBe(before.columns)
  })

  test('a bar of block glyphs is too wide on vscode, and shorter than its background', async ({ modstage }) => {
    const jsx = `<Box><Box backgroundColor="#0000ff"><Text color="#ff0000">{'█'.repeat(19)}▍</Text></Box></Box>`
    const { box, at } = await draw(modstage, 'vscode', jsx)
    expect((await box('0')).columns).toBeGreaterThan(22)
    expect(await pixelAt(at('0'), 0.02, 0.5)).toBe('#ff0000')
    expect(await pixelAt(at('0'), 0.02, 0.03)).not.toBe('#ff0000')
  })

  test('an interactive Svg with no width stays 300 px wide on desktop', async ({ modstage }) => {
    const jsx = `<Box flexDirection="column"><Svg alt="a" isInteractive source={${svg('')}} /><Svg alt="b" source={${svg('')}} /></Box>`
    const { at, box } = await draw(modstage, 'desktop', jsx)
    expect((await at('0').boundingBox()).width).toBe(300)
    expect((await box('1')).columns).toBe(48)
  })

  test('an Svg with an empty alt is missing on desktop', async ({ modstage }) => {
    const jsx = `<Box><Text>chart</Text><Svg alt="" width={40} source={${svg('')}} /></Box>`
    const desktop = await draw(modstage, 'desktop', jsx)
    await expect(desktop.body).toHaveText('chart')
    await expect(desktop.at('1')).toHaveCount(0)
    await expect((await draw(modstage, 'vscode', jsx)).at('1')).toBeVisible()
  })

  test('a surface that does not ask for the footer hint says so', async ({ modstage }) => {
    const vscode = await draw(modstage, 'vscode', '<Text>my hint</Text>', { site: 'PromptHint' })
    await expect(vscode.surface.getByText('my hint')).toHaveCount(0)
    expect(vscode.frame().remarks.join()).toContain('vscode does not ask for PromptHint')
    const desktop = await draw(modstage, 'desktop', '<Text>my hint</Text>', { site: 'PromptHint' })
    expect(desktop.frame().remarks.join()).toContain('desktop may not ask for PromptHint')
  })

  test('a caption sits away from its figure in an end-aligned column on desktop', async ({ modstage }) => {
    const jsx = `<Box width={20} flexDirection="column" alignItems="flex-end"><Text>42</Text><Text>requests handled successfully</Text></Box>`
    const { box, at } = await draw(modstage, 'desktop', jsx)
    const lineEnds = await at('1').evaluate(caption => {
      const range = document.createRange()
      range.selectNodeContents(caption)
      return [...range.getClientRects()].map(line => line.right)
    })
    const figure = await at('0').boundingBox()
    expect((await box('1')).rows).toBe(2)
    expect(Math.max(...lineEnds)).toBeLessThan(figure.x)
  })
})

test.describe('overflow and clipping', () => {
  test('a band message beside three Buttons is cut, and the loss is measured', async ({ modstage }) => {
    const buttons = ['Review the changes', 'Run the tests again', 'Never mind'].map(
      label => `<Button label="${label}" onPress={() => {}} />`,
    )
    const jsx = `<Box><Text wrap="truncate">${LONG}</Text>${buttons.join('')}</Box>`
    const { box } = await draw(modstage, 'desktop', jsx, { site: 'AbovePrompt' })
    expect((await box('0')).shownShare).toBeGreaterThan(0)
    expect((await box('0')).shownShare).toBeLessThan(0.3)
  })

  test('a row runs out of its Box, and overflow says how much of it is left', async ({ modstage }) => {
    const row = overflow => `<Box width={20} ${overflow} flexDirection="column"><Box width={40} height={1} /></Box>`
    const { box } = await draw(
      modstage,
      'desktop',
      `<Box flexDirection="column">${row('')}${row('overflow="hidden"')}</Box>`,
    )
    expect(await box('0.0')).toEqual({ path: '0.0', left: 0, top: 0, columns: 40, rows: 1 })
    expect((await box('1.0')).visible).toEqual({ left: 0, top: 1, columns: 20, rows: 1 })
  })

  test('a band of twelve Svg rows is taller than its twelve-row window', async ({ modstage }) => {
    const jsx = `<Box flexDirection="column">{rows(e.props.maxRows).map(row => <Box>{row}<Svg alt="bar" width={76} source={${svg('')}} /></Box>)}</Box>`
    const { body, surface, metrics } = await draw(modstage, 'desktop', jsx, { site: 'AbovePrompt' })
    expect((await body.boundingBox()).height).toBe(12 * 19)
    expect((await metrics()).contentRows).toBe(24)
    await expect(surface.getByText('12 rows out of view')).toBeVisible()
  })

  test('the terminal draws its [-] mark beside a right-aligned first row of the band', async ({ modstage }) => {
    const jsx = '<Box justifyContent="flex-end"><Text>corner</Text></Box>'
    await expect((await draw(modstage, 'terminal', jsx, { site: 'AbovePrompt' })).surface).toContainText('corner [-]')
  })

  test('an Svg bar drops to the next line on vscode', async ({ modstage }) => {
    const bar = `<Svg alt="bar" width={120} height={10} source={${svg('')}} />`
    const jsx = `<Box flexWrap="wrap" columnGap={1}><Text>Context and limits</Text>${bar.repeat(3)}</Box>`
    const { box } = await draw(modstage, 'vscode', jsx, { site: 'AbovePrompt' })
    expect(await box('2')).toMatchObject({ top: 0 })
    expect(await box('3')).toMatchObject({ left: 0, top: 1 })
  })

  test('desktop cuts SessionMode at 24 columns, and flattens its Boxes', async ({ modstage }) => {
    const jsx = `<Box flexDirection="column"><Text>{'0'.repeat(30)}</Text><Text>{'0'.repeat(10)}</Text></Box>`
    const { body, box } = await draw(modstage, 'desktop', jsx, { site: 'SessionMode' })
    const { width, height } = await body.boundingBox()
    expect([Math.round(width / 7.85), height]).toEqual([24, 19])
    expect((await box('0')).shownShare).toBeCloseTo(0.8, 1)
    expect((await box('1')).shownShare).toBe(0)
  })

  test('paint past the left edge of a pane is clipped', async ({ modstage }) => {
    const jsx =
      '<Box height={1}><Box position="absolute" left={-1} width={2} height={1} backgroundColor="#ff0000" /></Box>'
    const { at, box } = await draw(modstage, 'desktop', jsx)
    expect((await box('0')).left).toBe(-1)
    expect([await pixelAt(at('0'), 0.25), await pixelAt(at('0'), 0.75)]).toEqual(['#1a1a19', '#ff0000'])
  })
})

test.describe('theme and colour', () => {
  test('an interactive Svg is a white box on dark desktop unless it declares its colour schemes', async ({
    modstage,
  }) => {
    const frame = inside => `<Svg alt="a" isInteractive width={80} source={${svg(inside)}} />`
    const jsx = `<Box>${frame('')}${frame('<style>:root { color-scheme: light dark }</style>')}</Box>`
    const { at } = await draw(modstage, 'desktop', jsx)
    expect([await pixelAt(at('0')), await pixelAt(at('1'))]).toEqual(['#ffffff', '#1a1a19'])
  })

  test('userMessageBackground cannot be told from the pane on desktop', async ({ modstage }) => {
    const jsx = '<Box height={2} backgroundColor="userMessageBackground" />'
    for (const [surface, isSame] of [
      ['desktop', true],
      ['vscode', false],
    ]) {
      const { at, body } = await draw(modstage, surface, jsx)
      expect((await pixelAt(at(''))) === (await pixelAt(body))).toBe(isSame)
    }
  })

  test('warning is grey on vscode', async ({ modstage }) => {
    const jsx = '<Box height={2} backgroundColor="warning" />'
    expect(await pixelAt((await draw(modstage, 'vscode', jsx)).at(''))).toBe('#9d9d9d')
    expect(await pixelAt((await draw(modstage, 'desktop', jsx)).at(''))).toBe('#e5b93c')
  })

  test('desktop silently drops a colour that it does not know', async ({ modstage }) => {
    const jsx = '<Box><Text color="ansi256(208)" backgroundColor="orange">a</Text><Text color="green">b</Text></Box>'
    const { at, faults } = await draw(modstage, 'desktop', jsx)
    await expect(at('0')).toHaveCSS('color', 'rgb(240, 239, 236)')
    await expect(at('0')).toHaveCSS('background-color', 'rgba(0, 0, 0, 0)')
    await expect(at('1')).toHaveCSS('color', 'rgb(70, 167, 88)')
    expect(faults()).toEqual([])
  })

  test('a docked pane is opaque in the terminal', async ({ modstage }) => {
    expect(await pixelAt((await draw(modstage, 'terminal', '<Text>a</Text>')).body)).toBe('#262626')
  })
})
