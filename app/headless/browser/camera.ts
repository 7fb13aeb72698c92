import type { Browser, CDPSession, Page } from 'playwright'
import type { Measure, SiteMetrics } from '../../../engine/protocol/metrics.ts'
import { Problem } from '../../../engine/protocol/problem.ts'
import type { CapturePage, Shot, Shown, ShownTiles, Tiles } from '../../wire/capture-contract.ts'
import { launchOptions } from './launch-options.ts'
import { loadChromium } from './load-chromium.ts'
import { openCapturePage } from './open-capture-page.ts'

const VIEWPORT = { width: 800, height: 900 }
const PATIENCE_MS = 60_000

/** One warm page in a browser that starts at its first use. Calls take turns. */
export type Camera = {
  /** Starts the browser now, for a caller that will need it and has other work to do first. */
  warm(): void
  measure: Measure
  countLines: CapturePage['countLines']
  capture(shot: Shot): Promise<Buffer>
  layOutTiles(tiles: Tiles): Promise<ShownTiles>
  captureTiles(tiles: Tiles): Promise<ShownTiles & { png: Buffer }>
  /** The platform and browser version: pixels are comparable only under the same stamp. */
  stamp(): Promise<string>
  close(): Promise<void>
}

type Warm = { browser: Browser; page: Page; cdp: CDPSession }

const firstLine = (error: unknown): string =>
  String(error instanceof Error ? error.message : error).split('\n')[0] ?? ''

async function warmUp(): Promise<Warm> {
  const options = await launchOptions()
  const chromium = loadChromium()
  // Left to Playwright, these signals would close the browser and leave modstage running.
  const browser = await chromium.launch({ ...options, handleSIGTERM: false, handleSIGHUP: false }).catch(error => {
    throw new Problem(`${options.executablePath} did not start: ${firstLine(error)}`, {
      fix: 'Set MODSTAGE_BROWSER to a working Chrome, Chromium or Edge, or run `npx playwright install --with-deps chromium`.',
      exitCode: 2,
    })
  })
  try {
    const page = await browser.newPage({ viewport: VIEWPORT, locale: 'en-US', timezoneId: 'UTC' })
    await openCapturePage(page)
    return { browser, page, cdp: await page.context().newCDPSession(page) }
  } catch (error) {
    await browser.close()
    throw error
  }
}

/** As one JSON string, which crosses many times faster than Playwright's own serialisation of a large tree. */
async function callPage<Result>({ cdp }: Warm, method: keyof CapturePage, argument: unknown): Promise<Result> {
  const expression = `window.capture.${method}(JSON.parse(${JSON.stringify(JSON.stringify(argument))}))`
  const { result, exceptionDetails } = await cdp.send('Runtime.evaluate', {
    expression,
    awaitPromise: true,
    returnByValue: true,
  })
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text)
  return result.value as Result
}

async function takePicture(warm: Warm, { threw, width, height }: Shown, scale = 1): Promise<Buffer> {
  if (threw) throw new Problem(threw)
  const { data } = await warm.cdp.send('Page.captureScreenshot', {
    clip: { x: 0, y: 0, width, height, scale },
    captureBeyondViewport: width > VIEWPORT.width || height > VIEWPORT.height,
  })
  return Buffer.from(data, 'base64')
}

/** The page is sent no site that it will not draw. */
const trimmed = (shot: Shot): Shot => (shot.sites ? { ...shot, frame: { ...shot.frame, sites: [] } } : shot)

const showTiles = (warm: Warm, { tiles, ...layout }: Tiles): Promise<ShownTiles> =>
  callPage(warm, 'showTiles', {
    ...layout,
    tiles: tiles.map(tile => ('frame' in tile.content ? { ...tile, content: trimmed(tile.content) } : tile)),
  })

/** A crashed or hung page never answers, so its calls are raced against both. */
function guarded<Result>(warm: Warm, work: (warm: Warm) => Promise<Result>): Promise<Result> {
  const { page } = warm
  let fail = (): void => {}
  let timer: NodeJS.Timeout | undefined
  return new Promise<Result>((resolve, reject) => {
    fail = () => reject(new Error('the page crashed'))
    timer = setTimeout(() => reject(new Error(`no answer in ${PATIENCE_MS / 1000} s`)), PATIENCE_MS)
    page.on('crash', fail).on('close', fail)
    work(warm).then(resolve, reject)
  }).finally(() => {
    clearTimeout(timer)
    page.off('crash', fail).off('close', fail)
  })
}

export function openCamera(): Camera {
  let warming: Promise<Warm> | undefined
  let queue: Promise<unknown> = Promise.resolve()

  async function close(): Promise<void> {
    const closing = warming
    warming = undefined
    await closing?.then(({ browser }) => browser.close()).catch(() => {})
  }

  async function attempt<Result>(work: (warm: Warm) => Promise<Result>, isRetry: boolean): Promise<Result> {
    try {
      return await guarded(await (warming ??= warmUp()), work)
    } catch (error) {
      if (error instanceof Problem) throw error
      await close()
      if (!isRetry) return attempt(work, true)
      throw new Problem(`The browser failed twice on this frame: ${firstLine(error)}`, {
        fix: 'Check that the machine has memory to spare, or set MODSTAGE_BROWSER to another browser.',
      })
    }
  }

  function inTurn<Result>(work: (warm: Warm) => Promise<Result>): Promise<Result> {
    const result = queue.then(() => attempt(work, false))
    queue = result.catch(() => {})
    return result
  }

  return {
    // Its failure is told to the first call that needs the browser.
    warm: () => void (warming ??= warmUp()).catch(() => {}),
    measure: (site, frame) =>
      inTurn(warm => callPage<SiteMetrics>(warm, 'measure', { site, frame: { ...frame, sites: [] } })),
    countLines: ({ site, frame }) =>
      inTurn(warm => callPage(warm, 'countLines', { site, frame: { ...frame, sites: [] } })),
    capture: shot => inTurn(async warm => takePicture(warm, await callPage<Shown>(warm, 'show', trimmed(shot)))),
    layOutTiles: tiles => inTurn(warm => showTiles(warm, tiles)),
    captureTiles: tiles =>
      inTurn(async warm => {
        const shown = await showTiles(warm, tiles)
        return { ...shown, png: await takePicture(warm, shown, tiles.scale) }
      }),
    stamp: () => inTurn(async ({ browser }) => `${process.platform}-${process.arch}, Chromium ${browser.version()}`),
    close,
  }
}
