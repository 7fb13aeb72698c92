import { homedir } from 'node:os'
import { delimiter, join } from 'node:path'
import { isFile } from '../../../engine/loader/read-text.ts'
import { Problem } from '../../../engine/protocol/problem.ts'
import { loadChromium } from './load-chromium.ts'

type Environment = Record<string, string | undefined>

const ON_PATH = [
  'google-chrome-stable',
  'google-chrome',
  'chromium',
  'chromium-browser',
  'microsoft-edge-stable',
  'microsoft-edge',
]
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge']
const WINDOWS_APPS = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
]

function installedPlaces(env: Environment): string[] {
  if (process.platform === 'darwin') {
    const folders = ['/Applications', join(homedir(), 'Applications')]
    return MAC_APPS.flatMap(app => folders.map(folder => join(folder, `${app}.app`, 'Contents', 'MacOS', app)))
  }
  const isWindows = process.platform === 'win32'
  const folders = isWindows
    ? [env['PROGRAMFILES'], env['PROGRAMFILES(X86)'], env['LOCALAPPDATA']]
    : (env['PATH']?.split(delimiter) ?? [])
  return (isWindows ? WINDOWS_APPS : ON_PATH).flatMap(name =>
    folders.flatMap(folder => (folder ? join(folder, name) : [])),
  )
}

/** The `MODSTAGE_BROWSER` setting, else an installed Chrome, Chromium or Edge, else Playwright's own Chromium. */
export async function findBrowser(env: Environment = process.env): Promise<string> {
  const setting = env['MODSTAGE_BROWSER']
  if (setting) {
    if (isFile(setting)) return setting
    throw new Problem(`MODSTAGE_BROWSER names ${setting}, which is not a file`, {
      fix: 'Set it to the executable of Chrome, Chromium or Edge. With no browser, run `npx playwright install chromium`.',
      exitCode: 2,
    })
  }
  const installed = installedPlaces(env).find(isFile)
  if (installed) return installed

  const own = loadChromium().executablePath()
  if (isFile(own)) return own
  throw new Problem('The desktop, vscode and mobile surfaces need Chrome, Chromium or Edge, and none was found', {
    fix: 'Run `npx playwright install chromium`. The terminal needs no browser: `--surface terminal`.',
    exitCode: 2,
  })
}
