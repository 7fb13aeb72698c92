import { expect, test } from 'modstage/playwright'
import { draw, svg } from '../support/draw-jsx.ts'
import { pixelAt } from '../support/pixel-at.ts'

// The page answers every request itself, so this name is never looked up.
const AWAY = 'https://away.invalid/x'
const RUN = 'top.wasRun=1'

const copiesOf = level => `<g id="u${level + 1}">${`<use href="#u${level}"/>`.repeat(10)}</g>`

const SVGS = [
  `<rect id="u0" width="1" height="1"/>${[0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map(copiesOf).join('')}`,
  `<script>${RUN}</script><script href="${AWAY}"/>`,
  `<rect width="40" height="20" onclick="${RUN}" onmouseover="${RUN}"/><animate onbegin="${RUN}" attributeName="x" dur="1s"/>`,
  `<image href="${AWAY}" width="9" height="9"/><use href="${AWAY}#a"/><filter id="f"><feImage href="${AWAY}"/></filter><rect filter="url(#f)" width="9" height="9"/>`,
  `<foreignObject width="40" height="20"><img src="${AWAY}" onerror="${RUN}"><iframe src="${AWAY}"></iframe></foreignObject>`,
  `<a href="javascript:${RUN}" target="_top"><rect width="40" height="20"/><set attributeName="href" to="${AWAY}"/></a>`,
  `<style>@import url(${AWAY}); @font-face { font-family: a; src: url(${AWAY}) } svg { background: \\75rl(${AWAY}); cursor: url(${AWAY}), auto }</style><text font-family="a" y="9">a</text>`,
  `<rect width="40" height="20" fill="url(${AWAY}#a)" style="--a: \\75rl(${AWAY}); mask: var(--a); background: image-set('${AWAY}' 1x)"/>`,
  `<desc><style><!--</style><meta http-equiv="refresh" content="0;${AWAY}"><link rel="stylesheet" href="${AWAY}">--></desc></svg><img src="${AWAY}"><svg>`,
]

const MARKDOWN = [
  `<img src="${AWAY}" onerror="${RUN}">`,
  `<script>${RUN}</script>`,
  `![picture](${AWAY})`,
  `[script](javascript:${RUN}) [data](data:text/html,a) [entity](java&#115;cript:${RUN}) <javascript:${RUN}>`,
  '&lt;b&gt;entities&lt;/b&gt;',
  `${'>'.repeat(90)} deep`,
].join('\n\n')

function watch(page) {
  const seen = []
  page.on('request', request => !/^(data|about):|modstage\.localhost/.test(request.url()) && seen.push(request.url()))
  page.on('console', message => message.type() === 'error' && seen.push(message.text()))
  page.on('pageerror', error => seen.push(error.message))
  page.on('popup', popup => seen.push(popup.url()))
  return async () => [...seen, ...((await page.evaluate(() => window.wasRun)) ? ['a script ran'] : [])]
}

for (const surface of ['desktop', 'vscode', 'mobile']) {
  test(`a hostile tree on ${surface}`, async ({ modstage, page }) => {
    const seen = watch(page)

    await test.step(`an Svg runs and loads nothing`, async () => {
      const pictures = ['', 'isInteractive'].flatMap(flag =>
        SVGS.map(
          inside => `<Svg alt="a" ${flag} width={40} source={${svg(inside, `viewBox="0 0 40 20" onload="${RUN}"`)}} />`,
        ),
      )
      const { body, faults, settled } = await draw(modstage, surface, `<Box flexWrap="wrap">${pictures.join('')}</Box>`)
      const address = page.url()
      expect(faults()).toEqual([])
      await expect(body.locator('img, iframe')).toHaveCount(pictures.length)
      for (const picture of await body.locator('iframe').all()) {
        await expect(picture).not.toHaveAttribute('sandbox', /scripts|navigation|popups|forms/)
        await picture.click({ force: true })
      }
      await settled()
      expect(await body.locator('img').evaluateAll(images => images.every(image => image.naturalWidth > 0))).toBe(true)
      expect([page.url(), await seen()]).toEqual([address, []])
    })

    await test.step(`Markdown and Links stay text`, async () => {
      const hrefs = [`javascript:${RUN}`, 'data:text/html,a', 'http://away.invalid/', 'https://example.com/fine']
      const links = hrefs.map(href => `<Link href="${href}">link</Link>`).join('')
      const { body, faults } = await draw(
        modstage,
        surface,
        `<Box flexDirection="column">${links}<Markdown text={${JSON.stringify(MARKDOWN)}} /></Box>`,
      )
      expect(faults()).toEqual([])
      await expect(body).toContainText(`<script>${RUN}</script>`)
      await expect(body).toContainText('<b>entities</b>')
      await expect(body.locator('img, script, b')).toHaveCount(0)
      const anchors = await body
        .locator('a')
        .evaluateAll(all => all.map(({ href, rel, target }) => [href, rel, target]))
      expect(anchors).toEqual(['https://example.com/fine', AWAY].map(href => [href, 'noopener noreferrer', '_blank']))
      expect(await seen()).toEqual([])
    })

    await test.step(`a colour carries nothing into a style`, async () => {
      const { frame, surface: region } = await draw(modstage, surface, '<Text>a</Text>')
      // Past the validator, which refuses most of these.
      const colors = [
        `url(${AWAY})`,
        `red;background:url(${AWAY})`,
        'var(--primary)',
        `rgb(0,0,0) url(${AWAY})`,
        'constructor',
      ]
      const children = colors.map(color => ({
        type: 'Box',
        props: { backgroundColor: color, borderStyle: 'round', borderColor: color },
        children: [{ type: 'Text', props: { color, backgroundColor: color }, children: ['word'] }],
      }))
      const sites = frame().sites.filter(({ region }) => region === 'pane')
      const hostile = {
        ...frame(),
        sites: [{ ...sites[0], backgroundColor: colors[0], tree: { type: 'Box', children } }],
      }
      await page.evaluate(json => window.capture.present(JSON.parse(json)), JSON.stringify(hostile))
      await expect(region.getByText('word')).toHaveCount(colors.length)
      expect(await region.locator('[data-site]').evaluate(body => body.outerHTML)).not.toMatch(
        /url\(|var\(--primary|function/,
      )
      expect(await seen()).toEqual([])
    })

    for (const site of ['Pane', 'AssistantMessage']) {
      await test.step(`a huge Box in ${site} stays inside the frame`, async () => {
        await page.setViewportSize({ width: 1280, height: 1000 })
        const size = async jsx =>
          (await draw(modstage, surface, jsx, { site })).surface.locator('.surface').boundingBox()
        const before = await size('<Text>a</Text>')
        const cover = 'position="absolute" top={-200} left={-200} width={900} height={900} backgroundColor="#ff0000"'
        expect(await size(`<Box width={900} height={2}><Box ${cover} /></Box>`)).toEqual(before)
        const frame = page.locator('.surface')
        expect([await pixelAt(frame, 1.02, 0.3), await pixelAt(frame, 0.3, 0.01)]).not.toContain('#ff0000')
      })
    }
  })
}
