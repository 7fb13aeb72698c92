import { delimiter, join } from 'node:path'
import { expect, test } from 'vitest'
import { findBrowser } from '../../../app/headless/browser/find-browser.ts'
import { makeFolder } from '../../support/cli.ts'

test.runIf(process.platform === 'linux')('an entry of PATH that cannot be searched is passed over', async () => {
  const folder = makeFolder({ chromium: '' })
  const PATH = [join(folder, 'x'.repeat(300)), folder].join(delimiter)
  expect(await findBrowser({ PATH })).toBe(join(folder, 'chromium'))
})
