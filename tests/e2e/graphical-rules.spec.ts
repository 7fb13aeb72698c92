import axe from 'axe-core'
import { expect, test } from 'modstage/playwright'
import { COMPONENTS } from '../../engine/protocol/component.ts'
import { raises, SITES } from '../../engine/catalog/sites.ts'
import { draw, svg } from '../support/draw-jsx.ts'
import { pixelAt } from '../support/pixel-at.ts'

test.use({ viewport: { width: 1600, height: 1000 } })

const GRAPHICAL = ['desktop', 'vscode', 'mobile']
const LONG = 'a line that is a good deal longer than the pane is wide, and then some more of it'
const RED_PIXEL = "{ rgba: '/wAA/w==', width: 1, height: 1 }"

const OVER_THE_DIALOG = '<Box flexDirection="column"><Text>marker</Text>{await next(e)}</Box>'
/** For the sites that take no plain Text. */
const MARKERS = {
  Ask: OVER_THE_DIALOG,
  AskUserQuestion: OVER_THE_DIALOG,
  ContextMenu: '<Button label="marker" onPress={() => {}} />',
  Placeholder: "next({ ...e, props: { ...e.props, text: 'marker' } })",
  Underlay: '<Box paddingTop={12} paddingLeft={30}><Text>marker</Text></Box>',
}

test.describe('layout', () => {
  test('vertical spacing is half a line on desktop, and a step is cells on vscode', async ({ modstage }) => {
    const jsx =
      '<Box flexDirection="column"><Box padding={2}><Text>a</Text></Box><Box padding="lg"><Text>b</Text></Box></Box>'
    const desktop = await draw(modstage, 'desktop', jsx)
    expect(await desktop.box('0.0')).toMatchObject({ left: 2, top: 1 })
    await expect(desktop.at('1')).toHaveCSS('padding', '12px')
    const vscode = await draw(modstage, 'vscode', jsx)
    expect([await vscode.box('0.0'), await vscode.box('1.0')]).toMatchObject([
      { left: 2, top: 2 },
      { left: 3, top: 6 },
    ])
  })

  test('a bordered Box on desktop is padded unless it sets its own padding', async ({ modstage }) => {
    const { at } = await draw(
      modstage,
      'desktop',
      '<Box><Box borderStyle="round" /><Box borderStyle="bold" padding={0} /></Box>',
    )
    await expect(at('0')).toHaveCSS('padding', '8px 12px')
    await expect(at('0')).toHaveCSS('border-radius', '10px')
    await expect(at('1')).toHaveCSS('padding', '0px')
    await expect(at('1')).toHaveCSS('border-width', '2px')
  })

  for (const surface of GRAPHICAL) {
    test(`size, overflow and pictures on ${surface}`, async ({ modstage }) => {
      await test.step(`bodyColumns and bodyRows are the real size of the body`, async () => {
        const jsx = `<Box flexDirection="column" width={e.props.bodyColumns} height={e.props.scroll.bodyRows}>
        <Text mono>{'ab '.repeat(99).slice(0, e.props.bodyColumns - 1)}c</Text></Box>`
        const { at, body, box } = await draw(modstage, surface, jsx, { paneColumns: 75 })
        expect(await at('').boundingBox()).toEqual(await body.boundingBox())
        expect(await box('0')).toMatchObject({ columns: 75, rows: 1 })
      })

      await test.step(`overflowX ${surface === 'vscode' ? 'cuts its lines' : 'scrolls'}`, async () => {
        const { at, box } = await draw(
          modstage,
          surface,
          `<Box overflowX="scroll" flexDirection="column"><Text>${LONG}</Text></Box>`,
        )
        const line = await box('0')
        const scrolled = await at('').evaluate(element => ((element.scrollLeft = 30), element.scrollLeft))
        expect([line.rows, line.shownShare < 1, scrolled]).toEqual(surface === 'vscode' ? [1, true, 0] : [1, false, 30])
      })

      await test.step(`Image bytes and blur are ${surface === 'desktop' ? '' : 'not '}drawn`, async () => {
        const jsx = `<Box flexDirection="column"><Image source={${RED_PIXEL}} columns={4} rows={2} alt="red" />
        <Box height={1}><Box position="absolute" blur={1} width={4} height={1} /></Box></Box>`
        const { at } = await draw(modstage, surface, jsx)
        if (surface === 'desktop') expect(await pixelAt(at('0'))).toBe('#ff0000')
        else await expect(at('0')).toHaveText('red')
        await expect(at('1.0')).toHaveCSS('filter', surface === 'desktop' ? /blur\(7\.8/ : 'none')
      })
    })
  }

  test('a phone wraps end-truncated Text unless it has maxLines, and large text lifts that too', async ({
    modstage,
  }) => {
    const jsx = `<Box flexDirection="column"><Text wrap="truncate">${LONG}</Text><Text wrap="truncate" maxLines={1}>${LONG}</Text></Box>`
    const usual = await draw(modstage, 'mobile', jsx)
    expect([(await usual.box('0')).rows, (await usual.box('1')).rows]).toEqual([2, 1])
    const large = await draw(modstage, 'mobile', jsx, { device: { largeText: true } })
    expect((await large.box('1')).rows).toBeGreaterThan(1)
    expect(large.site().props.bodyColumns).toBe(34)
  })

  test('a phone with no fields draws neither Input nor Select', async ({ modstage }) => {
    const jsx = `<Box><Text>form</Text><Input key="a" label="A" onSubmit={() => {}} /><Select key="b" options={[{ value: 'b' }]} onSelect={() => {}} /></Box>`
    await expect((await draw(modstage, 'mobile', jsx, { device: { noFields: true } })).body).toHaveText('form')
  })
})

test.describe('sites', () => {
  for (const surface of ['terminal', ...GRAPHICAL]) {
    test(`every site that ${surface} raises is drawn inside its frame, and the rest say so`, async ({ modstage }) => {
      for (const site of COMPONENTS.filter(component => !SITES[component].arranges)) {
        const jsx = MARKERS[site] ?? '<Text>marker</Text>'
        const shown = await draw(modstage, surface, jsx, { site })
        const marker = shown.surface.getByText('marker')
        if (raises(surface, site)) await expect(marker, site).toBeInViewport()
        else
          expect([await marker.count(), shown.frame().remarks.join()]).toEqual([
            0,
            expect.stringContaining(`not ask for ${site}`),
          ])
        expect(shown.faults(), site).toEqual([])
      }
    })
  }

  for (const surface of GRAPHICAL) {
    test(`a refused tree shows its reason and its place on ${surface}`, async ({ modstage }) => {
      const { body } = await draw(modstage, surface, '<Box><Box width="14.8%" /></Box>')
      await expect(body.getByRole('alert')).toContainText(
        /ui\.render \(Pane\) refused: .*width.*hooks\/register\.tsx:\d+/,
      )
    })
  }

  test('vscode names the plugin over the band', async ({ modstage }) => {
    await expect((await draw(modstage, 'vscode', '<Text>a</Text>', { site: 'AbovePrompt' })).surface).toContainText(
      'From the sample plugin',
    )
  })

  test('desktop seats a pane docked, full or as a widget', async ({ modstage }) => {
    const seen = []
    for (const seat of ['dock', 'full', 'widget']) {
      const { body } = await draw(modstage, 'desktop', '<Text>{e.props.placement} {e.props.bodyColumns}</Text>', {
        seat,
      })
      seen.push(`${await body.textContent()} ${Math.round((await body.boundingBox()).width / 7.846)}`)
    }
    expect(seen).toEqual(['dock 48 48', 'full 124 124', 'widget 30 30'])
  })

  test('a question can be answered over a pane in the full seat', async ({ modstage }) => {
    const ask = "$.ui.ask('Deploy now?', ['Yes', 'No']).then(answer => state.set({ answer }))"
    const jsx = `<Button key="go" label={state.answer ?? 'Ask'} onPress={() => ${ask}} />`
    const { body, surface, step } = await draw(modstage, 'desktop', jsx, { seat: 'full' })
    await step({ press: 'go' })
    await surface.getByRole('button', { name: 'Yes' }).click()
    await expect(body).toHaveText('Yes')
  })

  test("a phone puts a tool row's extras behind a tap, unless they ask for a card", async ({ modstage }) => {
    const row = look =>
      `<Box flexDirection="column" ${look}>{await next(e)}<Text>took 3s</Text><Text>the rest</Text></Box>`
    const quiet = await draw(modstage, 'mobile', row(''), { site: 'ToolUse' })
    await expect(quiet.body.getByText('the rest')).toBeHidden()
    await quiet.body.getByRole('button', { name: 'took 3s' }).click()
    await expect(quiet.body.getByText('the rest')).toBeVisible()
    const card = await draw(modstage, 'mobile', row('borderStyle="round"'), { site: 'ToolUse' })
    await expect(card.at('')).toHaveText('took 3sthe rest')
    await expect(card.body).toContainText('npm test')
  })

  test('a Shader plays over its Svg', async ({ modstage }) => {
    const { surface } = await modstage.open('examples/gallery', { surface: 'desktop', story: 'backdrop' })
    await expect(surface.getByRole('img', { name: 'Hills at dusk' })).toBeVisible()
    await expect(surface.locator('canvas')).toBeVisible()
  })

  test("desktop refuses a Client's Svg with no size, and warns of a very large tree", async ({ modstage }) => {
    const files = { 'hooks/art.tsx': `export default () => ({ type: 'Svg', props: { alt: 'a', source: ${svg('')} } })` }
    const jsx = '<Box flexDirection="column"><Client key="art" module="./art.tsx" />{rows(2500)}</Box>'
    const { surface } = await draw(modstage, 'desktop', jsx, { files })
    await expect(surface.getByText('an Svg lacks a width or a height')).toBeVisible()
    await expect(surface.getByText(/2,50\d elements: desktop is reported to drop/)).toBeVisible()
  })
})

test('a capture stills animations: one that ends shows its end, and one that loops its start', async ({
  modstage,
  page,
}) => {
  const fade = repeat =>
    `<rect width="40" height="20" fill="#ff0000"><animate attributeName="fill" to="#00ff00" dur="9s" ${repeat}/></rect>`
  const css =
    '<style>rect { animation: a 9s forwards } @keyframes a { to { fill: #0000ff } }</style><rect width="40" height="20"/>'
  const pictures = [fade('fill="freeze"'), fade('repeatCount="indefinite"'), css].map(
    inside => `<Svg alt="a" width={40} source={${svg(inside)}} />`,
  )
  const { frame, site } = await draw(modstage, 'desktop', `<Box>${pictures.join('')}</Box>`)
  await page.evaluate(
    json => window.capture.show(JSON.parse(json)),
    JSON.stringify({ frame: frame(), sites: [site()] }),
  )
  const colors = []
  for (const image of await page.locator('img').all()) colors.push(await pixelAt(image))
  expect(colors).toEqual(['#00ff00', '#ff0000', '#0000ff'])
})

for (const surface of GRAPHICAL) {
  test(`the gallery passes axe and logs no error on ${surface}`, async ({ modstage, page }) => {
    const errors = []
    page.on('console', message => message.type() === 'error' && errors.push(message.text()))
    for (const theme of ['dark', 'light']) {
      for (const story of ['every element', 'controls', 'documents']) {
        const { faults } = await modstage.open('examples/gallery', { surface, theme, story })
        if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source)
        const { violations } = await page.evaluate(() => window.axe.run('.surface', { iframes: false }))
        const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))
        expect([...found, ...faults()], `${story}, ${theme}`).toEqual([])
      }
    }
    expect(errors).toEqual([])
  })
}
