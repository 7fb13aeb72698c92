import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Page } from 'playwright'
import { Problem } from '../../../engine/protocol/problem.ts'
import { PACKAGE_FOLDER } from '../package-folder.ts'

/** Never connected to: every request is answered from the build, or refused. */
const ORIGIN = 'http://modstage.localhost/'
const WEB = join(PACKAGE_FOLDER, 'dist', 'web')

/** Loads the bare page that frames are drawn on, with no server, and waits for its fonts. */
export async function openCapturePage(page: Page): Promise<void> {
  if (!existsSync(join(WEB, 'capture.html'))) {
    throw new Problem('The web app is not built', { fix: `Run \`npm run build\` in ${PACKAGE_FOLDER}.`, exitCode: 2 })
  }
  const built = readdirSync(WEB, { recursive: true, encoding: 'utf8' })
  const files = new Map(built.map(file => [new URL(file, ORIGIN).href, join(WEB, file)]))
  await page.route('**/*', route => {
    const path = files.get(route.request().url())
    return path ? route.fulfill({ path }) : route.abort()
  })
  await page.goto(`${ORIGIN}capture.html`)
  await page.evaluate(() => window.capture.ready)
}
