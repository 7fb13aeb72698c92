import { availableParallelism } from 'node:os'
import { defineConfig } from '@playwright/test'
import { launchOptions, type ModstageOptions, SURFACES } from 'modstage/playwright'

export default defineConfig<ModstageOptions>({
  testDir: 'tests/e2e',
  snapshotPathTemplate: '{testDir}/__snapshots__/{testFileName}/{arg}{ext}',
  forbidOnly: Boolean(process.env['CI']),
  reporter: 'list',
  // The default of half the cores would be one worker on two, and a test mostly waits for its server or its page.
  workers: Math.max(2, availableParallelism() >> 1),
  // Generous, because CI machines are slow. No test asserts a time.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { launchOptions: await launchOptions(), viewport: { width: 1280, height: 800 }, trace: 'off' },
  projects: [
    // A *.surface.spec.ts file runs once on each surface.
    ...SURFACES.map(surface => ({ name: surface, testMatch: '*.surface.spec.ts', use: { surface } })),
    { name: 'app', testIgnore: '*.surface.spec.ts' },
  ],
})
