import { join } from 'node:path'
import type { LaunchOptions } from 'playwright'
import { PACKAGE_FOLDER } from '../package-folder.ts'
import { findBrowser } from './find-browser.ts'

/** Chromium reads only the last `--disable-features`, so this repeats those of Playwright's that matter here. */
const UNWANTED_FEATURES = [
  // Even headless, these build the address bar's pop-ups: about a second of CPU for each window.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  // These call the network.
  'AimEnabled',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PreconnectToSearch',
  // These get between a page and its driver.
  'HttpsUpgrades',
  'LensOverlay',
  'PaintHolding',
]

const FLAGS = [
  `--disable-features=${UNWANTED_FEATURES.join(',')}`,
  // The same frame must give the same bytes: no tile reuse, hinting, subpixel colour, GPU or monitor profile.
  '--disable-partial-raster',
  '--font-render-hinting=none',
  '--disable-lcd-text',
  '--disable-gpu',
  '--force-color-profile=srgb',
  // A capture then waits for the frame, and not for the next tick of a display that is not there.
  '--disable-frame-rate-limit',
  // Nothing here needs the network.
  '--disable-quic',
  '--disable-sync',
]

/** How modstage starts its browser. */
export async function launchOptions(): Promise<LaunchOptions> {
  // A machine's font settings change how even our own fonts are drawn, and its language picks among fallback faces.
  const pinned = {
    FONTCONFIG_FILE: join(PACKAGE_FOLDER, 'assets', 'fonts', 'fonts.conf'),
    LC_ALL: 'C.UTF-8',
    LANGUAGE: 'en_US',
  }
  return { executablePath: await findBrowser(), args: FLAGS, env: { ...process.env, ...pinned } }
}
