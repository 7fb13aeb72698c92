import { dirname, resolve } from 'node:path'
import {
  test as base,
  type PlaywrightTestArgs,
  type PlaywrightTestOptions,
  type PlaywrightWorkerArgs,
  type PlaywrightWorkerOptions,
  type TestType,
} from '@playwright/test'
import type { Host } from '../../engine/host/host-contract.ts'
import { startHost } from '../../engine/host/start-host.ts'
import type { Surface } from '../../engine/protocol/surface.ts'
import { launchOptions } from '../headless/browser/launch-options.ts'
import type { OpenedStory, OpenOptions } from './fixture-contract.ts'
import { storyOpener } from './story-opener.ts'

export { expect } from '@playwright/test'
export { SURFACES } from '../../engine/protocol/surface.ts'
export { launchOptions }
export type { OpenedStory, OpenOptions }

/** Set `surface` under `use`, in a project for each. */
export type ModstageOptions = { surface: Surface }

export type Modstage = {
  /** Plays a story of the mod in this folder, taken from the config file's, and shows its end in the test's page. */
  open(mod: string, options?: OpenOptions): Promise<OpenedStory>
}

type TestFixtures = ModstageOptions & { modstage: Modstage }

export const test: TestType<
  PlaywrightTestArgs & PlaywrightTestOptions & TestFixtures,
  PlaywrightWorkerArgs & PlaywrightWorkerOptions
> = base.extend<TestFixtures, { modstageHost: Host }>({
  surface: ['terminal', { option: true }],

  launchOptions: [
    async ({ launchOptions: given, browserName }, provide, { project }) => {
      const isChosen =
        browserName !== 'chromium' || Boolean(project.use.channel ?? given.channel ?? given.executablePath)
      await provide(isChosen ? given : { ...(await launchOptions()), ...given })
    },
    { scope: 'worker' },
  ],

  modstageHost: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, provide) => {
      const host = startHost()
      await provide(host)
      await host.close()
    },
    { scope: 'worker' },
  ],

  modstage: async ({ page, surface, modstageHost }, provide, { config }) => {
    const opener = storyOpener(page, modstageHost)
    const folder = config.configFile ? dirname(config.configFile) : process.cwd()
    await provide({ open: (mod, options) => opener.open(resolve(folder, mod), { surface, ...options }) })
    opener.close()
  },
})
